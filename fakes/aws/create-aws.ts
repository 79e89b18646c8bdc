import type { CloudControls, Instance } from '../cloud/cloud.ts';
import { everyRequest } from '../every-request.ts';
import { type HttpHandler, http } from '../msw/index.ts';
import { type Random, randomUuid, seededRandom } from '../random.ts';
import type { Clock } from '../time/clock.ts';
import type { Account } from './account.ts';
import { answer } from './answer.ts';
import { recordActivities } from './auto-scaling/activities.ts';
import { ZONE } from './defaults.ts';
import { createPager } from './pager.ts';

interface AwsOptions {
  cloud: CloudControls;
  clock: Pick<Clock, 'now'>;
  random: Random;
  /** The tags of the group with this name. */
  tagsOf?(group: string): Record<string, string>;
  /** Whether terminating an instance that is already Terminating lowers its group again. AWS does not say. */
  decrementsTerminating?: boolean;
}

interface Aws {
  /** Auto Scaling and EC2, on any origin. */
  handlers: HttpHandler[];
  providerId(instance: Pick<Instance, 'id'>): string;
  /** Forces short pages. Returns the function that undoes it. */
  limitPages(size: number): () => void;
}

export function createAws({ cloud, clock, random, tagsOf, decrementsTerminating = false }: AwsOptions): Aws {
  // These ids come from separate random streams, so that how often a client polls changes no other id or delay.
  const requestIds = seededRandom(random() * 2 ** 32);
  const activityIds = seededRandom(random() * 2 ** 32);
  const account: Account = {
    cloud,
    activities: recordActivities(cloud, clock, activityIds),
    pager: createPager(),
    tagsOf: tagsOf ?? (() => ({})),
    decrementsTerminating,
  };
  return {
    handlers: [http.all(everyRequest, ({ request }) => answer(request, account, randomUuid(requestIds)))],
    providerId: ({ id }) => `aws:///${ZONE}/${id}`,
    limitPages: account.pager.limit,
  };
}
