import { UsageError } from '../../../model/usage-error.ts';
import { findProgram } from '../../../system/processes/find-program.ts';

const HOW_TO_GET =
  'Get both with `export KUBEBUILDER_ASSETS=$(setup-envtest use -p path)`, ' +
  'or from the conda-forge packages kubernetes-server and etcd.';

/** `KUBEBUILDER_ASSETS` is a choice of version, so when it is set `PATH` is no fallback. */
export function findBinaries(env = process.env): { etcd: string; apiServer: string } {
  const assets = env.KUBEBUILDER_ASSETS;
  const etcd = findProgram('etcd', assets || env.PATH);
  const apiServer = findProgram('kube-apiserver', assets || env.PATH);
  if (etcd && apiServer) return { etcd, apiServer };
  const missing = [!apiServer && 'kube-apiserver', !etcd && 'etcd'].filter(Boolean).join(' or ');
  const place = assets ? `in KUBEBUILDER_ASSETS (${assets})` : 'on PATH, and KUBEBUILDER_ASSETS is not set';
  throw new UsageError(`There is no ${missing} ${place}. ${HOW_TO_GET}`);
}
