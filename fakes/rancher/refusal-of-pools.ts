import { invalid, invalidValue } from '../kubernetes/server/status.ts';
import { UNMODELLED_HEADER } from '../unmodelled.ts';
import { machinePoolsOf, type ProvisioningCluster } from './provisioning-cluster.ts';

/** A pool keeps these as it began. What Rancher does when they change is not played. */
const UNMODELLED_SETTINGS = ['paused', 'drainBeforeDelete'] as const;

/** Tries a write to a Cluster as a dry run, which shows its outcome whatever the patch type, and checks the pools. */
export async function refusalOfPools(
  url: URL,
  send: (url: URL) => Promise<Response>,
  current: ProvisioningCluster | undefined,
): Promise<Response | undefined> {
  const dryRun = new URL(url);
  dryRun.searchParams.set('dryRun', 'All');
  const outcome = await send(dryRun);
  if (!outcome.ok) return undefined;
  const cluster = (await outcome.json()) as ProvisioningCluster;

  for (const [index, pool] of machinePoolsOf(cluster).entries()) {
    const refuse = (field: keyof typeof pool, why: string, headers?: Record<string, string>) => {
      const cause = invalidValue(`spec.rkeConfig.machinePools[${index}].${field}`, pool[field], why);
      const { status, body } = invalid({ group: 'provisioning.cattle.io', kind: 'Cluster' }, cluster.metadata.name, [
        cause,
      ]);
      return Response.json(body, { status, headers });
    };
    if (typeof pool.name !== 'string' || pool.name === '') return refuse('name', 'must be a string that is not empty');
    const quantity = pool.quantity ?? 0;
    if (!Number.isInteger(quantity) || quantity < 0 || quantity >= 2 ** 31) {
      return refuse('quantity', 'must be a 32-bit integer greater than or equal to 0');
    }
    const before = machinePoolsOf(current).find(({ name }) => name === pool.name);
    const setting = UNMODELLED_SETTINGS.find((name) => !pool[name] !== !before?.[name]);
    if (setting) {
      return refuse(setting, 'this fake of Rancher does not model a change to it', {
        [UNMODELLED_HEADER]: `a change to a pool's ${setting}`,
      });
    }
  }
  return undefined;
}
