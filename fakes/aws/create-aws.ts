import { type Answer, asFetch } from '../buffered.ts';
import type { Cloud, Instance } from '../cloud/cloud.ts';
import type { CloudView } from '../cloud/delayed-view.ts';
import { everyRequest } from '../every-request.ts';
import { type HttpHandler, http } from '../msw/index.ts';
import { type Random, randomUuid, seededRandom } from '../random.ts';
import type { Clock } from '../time/clock.ts';
import type { Account } from './account.ts';
import { answer } from './answer.ts';
import { recordActivities } from './auto-scaling/activities.ts';
import { recordLaunches } from './launches.ts';
import { createPager, type Pager } from './pager.ts';
import type { InstanceView } from './standalone/instances.ts';
import { createRegion, type StandaloneOptions } from './standalone/region.ts';
import { providerIdOf } from './zones.ts';

interface AwsOptions {
  cloud: Cloud;
  clock: Pick<Clock, 'now'>;
  random: Random;
  /** Whether terminating an instance that is already Terminating lowers its group again. AWS does not say. */
  decrementsTerminating?: boolean;
  /** Lets a caller launch instances outside any group, and adds the other calls that a provisioner makes. */
  standalone?: StandaloneOptions;
}

interface Aws {
  /** Every service, on any origin. */
  handlers: HttpHandler[];
  /** The same without msw, for the gateway. */
  answer: Answer;
  providerId(instance: Pick<Instance, 'id' | 'zone'>): string;
  limitPages: Pager['limit'];
  /** Answers a read from this view of the cloud. The same view always gives the same bytes. */
  readFrom(view: CloudView, request: Request): Promise<Response>;
  /** The same for a view of the instances outside any group. */
  readStandaloneFrom(view: InstanceView, request: Request): Promise<Response>;
}

const FIXED_REQUEST_ID = '00000000-0000-4000-8000-000000000001';

export function createAws(options: AwsOptions): Aws {
  const { cloud, clock, random, decrementsTerminating = false, standalone } = options;
  // These ids come from separate random streams, so that how often a client polls changes no other id or delay.
  const requestIds = seededRandom(random() * 2 ** 32);
  const activityIds = seededRandom(random() * 2 ** 32);
  const account: Account = {
    cloud,
    activities: recordActivities(cloud, clock, activityIds),
    launches: recordLaunches(cloud),
    pager: createPager(),
    decrementsTerminating,
    region: standalone && createRegion(standalone, () => clock.now(), seededRandom(random() * 2 ** 32)),
  };
  const fresh: Answer = (request) => answer(request, account, randomUuid(requestIds));
  const read = (from: Account, request: Request) => asFetch((one) => answer(one, from, FIXED_REQUEST_ID))(request);
  return {
    handlers: [http.all(everyRequest, ({ request }) => asFetch(fresh)(request))],
    answer: fresh,
    providerId: providerIdOf,
    limitPages: account.pager.limit,
    readFrom: (view, request) => read({ ...account, cloud: { ...cloud, ...view } }, request),
    readStandaloneFrom: (view, request) =>
      read({ ...account, region: account.region && { ...account.region, view } }, request),
  };
}
