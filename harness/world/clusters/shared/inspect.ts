import semver from 'semver';
import type { ApiServer } from '../../../../fakes/kubernetes/api.ts';
import { UsageError } from '../../../model/usage-error.ts';
import { must } from '../must.ts';
import { refuseRealCluster } from './refuse-real-cluster.ts';

/** The first release with ValidatingAdmissionPolicy in v1, which the fence is made of. */
const OLDEST = '1.30.0';

/** Changes nothing. Throws a `UsageError` unless the cluster can be used, and otherwise says who we are on it. */
export async function inspect(api: ApiServer, where: string): Promise<{ version: string; username: string }> {
  const version = await readVersion(api, where);
  if (semver.lt(semver.coerce(version) ?? OLDEST, OLDEST)) {
    throw new UsageError(`${where} runs Kubernetes ${version}. Use ${OLDEST} or newer, or --cluster local.`);
  }
  const access = await must<{ status: { allowed: boolean } }>(api, {
    method: 'POST',
    path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
    body: { spec: { resourceAttributes: { group: '*', resource: '*', verb: '*' } } },
  }).catch(() => undefined);
  if (!access?.status.allowed) {
    throw new UsageError(`${where} does not accept these credentials as an administrator's. Use a cluster-admin's.`);
  }
  await refuseRealCluster(api, where);
  const review = await must<{ status: { userInfo: { username: string } } }>(api, {
    method: 'POST',
    path: '/apis/authentication.k8s.io/v1/selfsubjectreviews',
    body: {},
  });
  return { version, username: review.status.userInfo.username };
}

async function readVersion(api: ApiServer, where: string): Promise<string> {
  const { status, body } = await api.call({ method: 'GET', path: '/version' }).catch((error: Error) => {
    throw new UsageError(`${where}: ${error.message}`);
  });
  const version = (body as { gitVersion?: unknown }).gitVersion;
  if (typeof version === 'string') return version;
  const fix = status === 401 || status === 403 ? 'Renew the credentials.' : 'Check that it is a Kubernetes API server.';
  throw new UsageError(`${where} answers /version with status ${status} and no version. ${fix}`);
}
