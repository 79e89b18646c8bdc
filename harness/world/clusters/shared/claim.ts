import type { ApiServer, KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { UsageError } from '../../../model/usage-error.ts';
import { hasEnded, OWNER } from '../../../system/processes/owner.ts';
import { must } from '../must.ts';

const LEASES = '/apis/coordination.k8s.io/v1/namespaces/default/leases';
const PATH = `${LEASES}/scalesafe`;
const DURATION_SECONDS = 60;
const RENEW_MS = 10_000;

interface Lease extends KubeObject {
  spec: { holderIdentity?: string; renewTime?: string };
}

/**
 * One command at a time may use a cluster, because each swaps cluster-wide definitions. Whoever holds the claim
 * therefore knows that all it finds of scalesafe's is left over. Returns the function that gives the claim up.
 */
export async function claim(api: ApiServer, where: string): Promise<() => Promise<void>> {
  const found = await must<Lease>(api, { method: 'GET', path: PATH }, [404]);
  const exists = found.kind === 'Lease';
  const busy = new UsageError(
    `${where} is in use by another scalesafe command (see the Lease default/scalesafe). Wait for it to end, or use ` +
      `another cluster. The claim of a command that was killed on another machine lapses after ${DURATION_SECONDS} s.`,
  );
  if (exists && isHeld(found)) throw busy;
  const body = { metadata: exists ? found.metadata : { name: 'scalesafe' }, spec: terms() };
  const call = exists ? { method: 'PUT', path: PATH, body } : { method: 'POST', path: LEASES, body };
  if ((await must(api, call, [409])).kind !== 'Lease') throw busy;

  const renew = () =>
    api.call({ method: 'PATCH', path: PATH, contentType: 'application/merge-patch+json', body: { spec: terms() } });
  // A failed renewal is ignored, because the runs themselves report a server that has gone.
  const timer = setInterval(() => renew().catch(() => {}), RENEW_MS).unref();
  return async () => {
    clearInterval(timer);
    await must(api, { method: 'DELETE', path: PATH }, [404]);
  };
}

function terms() {
  // A Lease's times have six decimals.
  const renewTime = new Date().toISOString().replace('Z', '000Z');
  return { holderIdentity: OWNER, leaseDurationSeconds: DURATION_SECONDS, renewTime };
}

function isHeld({ spec: { holderIdentity = '', renewTime = '' } }: Lease): boolean {
  return !hasEnded(holderIdentity) && Date.now() < Date.parse(renewTime) + DURATION_SECONDS * 1000;
}
