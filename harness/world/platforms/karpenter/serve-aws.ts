import { decodeRequest } from '../../../../fakes/aws/answer.ts';
import { createAws } from '../../../../fakes/aws/create-aws.ts';
import { EC2 } from '../../../../fakes/aws/protocol.ts';
import { Unmodelled } from '../../../../fakes/aws/refusal.ts';
import { followWithDelay } from '../../../../fakes/aws/standalone/delayed-view.ts';
import type { LaunchRequest } from '../../../../fakes/aws/standalone/instances.ts';
import { createInterruptionQueue } from '../../../../fakes/aws/standalone/interruption-queue.ts';
import { asFetch } from '../../../../fakes/buffered.ts';
import { createCloud } from '../../../../fakes/cloud/create-cloud.ts';
import { seededRandom } from '../../../../fakes/random.ts';
import { awsEndpoint } from '../aws/endpoint.ts';
import { answerFromOldView } from '../lagging-reads.ts';
import type { ControlPlane } from '../platform.ts';
import { nameAwsCall } from './name-requests.ts';
import { NODE_POOL_LABEL } from './objects.ts';
import { instanceTypeFor, type Site, zonesOf } from './site.ts';

/** An AWS account with no Auto Scaling group, in which the provisioner launches single instances. */
export function serveAws(site: Site): ControlPlane['api'] {
  const { instances, pools, clock, random, platformTasks } = site;

  /** The world knows what a Node is like only from its pool, so it cannot play an instance that fits none. */
  function poolFor({ tags, type }: LaunchRequest): string {
    const pool = pools.get(`${tags.get(NODE_POOL_LABEL)}`);
    if (!pool) throw new Unmodelled(`an instance whose tag ${NODE_POOL_LABEL} names no pool`);
    if (type !== instanceTypeFor(pool).name) throw new Unmodelled(`an instance of type ${type} in ${pool.name}`);
    return pool.name;
  }

  const zones = () => [...new Set([...pools.values()].flatMap(zonesOf))];
  const queue = createInterruptionQueue(instances, clock, seededRandom(random() * 2 ** 32));
  const fake = createAws({ cloud: createCloud(site), clock, random, standalone: { instances, queue, zones, poolFor } });
  let lags = 0;
  return {
    ...awsEndpoint(fake),
    name: (call) => nameAwsCall(site, call),
    fetch: asFetch(fake.answer),
    lag(ms) {
      const { view, stop } = followWithDelay(instances, platformTasks, `ec2/lag/${++lags}`, ms);
      const answer = answerFromOldView(fake.readStandaloneFrom, view, instances);
      // Only EC2 lags, and asking the queue again would take messages from it.
      return { answer: async (call) => (decodeRequest(call).protocol === EC2 ? answer(call) : undefined), end: stop };
    },
  };
}
