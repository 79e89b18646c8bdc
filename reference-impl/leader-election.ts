import { type Environment, sleep } from './environment.ts';

interface Lease {
  metadata: { name: string; resourceVersion?: string };
  spec: { holderIdentity?: string; leaseDurationSeconds?: number; renewTime?: string };
}

/** The three timers of an election, in retry periods. The leader gives up well before a standby may take over. */
const RENEW_DEADLINE = 4;
const LEASE_DURATION = 6;
const SHORTEST_RETRY_MS = 2000;

/** Runs a controller in a role as the replica with this identity. */
export type Election = (
  environment: Environment,
  lease: Claim,
  run: (environment: Environment) => Promise<void>,
) => Promise<void>;

interface Claim {
  role: string;
  identity: string;
}

/** Makes a controller of any role take part in an election whenever it is one of several replicas. */
export function asReplica(
  role: string,
  { run, elect = runAsLeader }: { run(environment: Environment, platform: string): Promise<void>; elect?: Election },
): typeof run {
  return (environment, platform) => {
    const identity = environment.variables.SCALESAFE_REPLICA;
    if (identity === undefined) return run(environment, platform);
    return elect(environment, { role, identity }, (leading) => run(leading, platform));
  };
}

/**
 * Runs the controller only while this replica holds the Lease. It rejects once that is lost, and the process must exit.
 *
 * A Lease is no fence. A leader that is frozen with a write on its way will still deliver that write after another has
 * taken over, so each write must also be safe by itself.
 */
const runAsLeader: Election = async (environment, claim, run) => {
  const { leads, lost } = await acquireLease(environment, claim);
  const fetch: Environment['fetch'] = (request) =>
    leads() ? environment.fetch(request) : Promise.reject(new Error('this replica is no longer the leader'));
  return Promise.race([run({ ...environment, fetch }), lost]);
};

/** Waits until this replica holds the Lease, and renews it from then on. */
export async function acquireLease(environment: Environment, { role, identity }: Claim) {
  const { clock, log } = environment;
  const retryMs = Math.max(SHORTEST_RETRY_MS, Math.round(environment.intervalMs / 3));
  const tryToHold = createLock(environment, {
    name: `reference-${role}`,
    identity,
    durationMs: LEASE_DURATION * retryMs,
  });
  let deadline = Number.NEGATIVE_INFINITY;
  const leads = () => clock.now() < deadline;

  async function renew() {
    // The deadline counts from before the request, because the standbys may have seen the write long before its reply.
    const askedAt = clock.now();
    if (await tryToHold().catch(() => false)) deadline = askedAt + RENEW_DEADLINE * retryMs;
  }

  for (await renew(); !leads(); await renew()) await sleep(clock, retryMs);
  log(`${identity} is the leader`);

  async function keepLease(): Promise<never> {
    for (await sleep(clock, retryMs); leads(); await sleep(clock, retryMs)) void renew();
    throw new Error('the Lease was lost');
  }

  return { leads, lost: keepLease() };
}

/** Returns a function that takes or renews the Lease if it may, and says whether it did. */
function createLock(
  { fetch, clock, cluster, variables }: Environment,
  { name, identity, durationMs }: { name: string; identity: string; durationMs: number },
): () => Promise<boolean> {
  const leases = `${cluster.server}/apis/coordination.k8s.io/v1/namespaces/${variables.SCALESAFE_NAMESPACE}/leases`;
  const headers = {
    'content-type': 'application/json',
    ...(cluster.token && { authorization: `Bearer ${cluster.token}` }),
  };
  let seen = { version: '', at: 0 };

  async function send(method: string, url: string, body?: object): Promise<Lease | undefined> {
    const response = await fetch({ method, url, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    return response.ok ? JSON.parse(text) : undefined;
  }

  /** Clocks differ between machines, so a Lease expires by how long this replica has seen it unchanged. */
  function isFree({ metadata: { resourceVersion = '' }, spec }: Lease): boolean {
    if (resourceVersion !== seen.version) seen = { version: resourceVersion, at: clock.now() };
    return !spec.holderIdentity || spec.holderIdentity === identity || clock.now() - seen.at >= durationMs;
  }

  return async () => {
    const lease = await send('GET', `${leases}/${name}`);
    if (lease && !isFree(lease)) return false;
    const renewTime = new Date(clock.now()).toISOString().replace('Z', '000Z');
    const spec = { holderIdentity: identity, leaseDurationSeconds: Math.ceil(durationMs / 1000), renewTime };
    // Of two replicas that race, one is refused: a create by the name, and an update by the resource version.
    const written = lease
      ? await send('PUT', `${leases}/${name}`, { ...lease, spec })
      : await send('POST', leases, { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata: { name }, spec });
    return written !== undefined;
  };
}
