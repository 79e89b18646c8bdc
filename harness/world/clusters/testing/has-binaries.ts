import { findProgram } from '../../../system/processes/find-program.ts';

export const findBinary = (name: string) => findProgram(name, process.env.KUBEBUILDER_ASSETS || process.env.PATH);

/** For `describe.skipIf`. Where the tests are required to run, a missing binary fails the file instead. */
export function hasBinaries(...more: string[]): boolean {
  const missing = ['kube-apiserver', 'etcd', ...more].filter((name) => !findBinary(name));
  if (missing.length > 0 && process.env.SCALESAFE_REQUIRE_CLUSTER) {
    throw new Error(`SCALESAFE_REQUIRE_CLUSTER is set, but KUBEBUILDER_ASSETS or PATH lacks ${missing.join(', ')}.`);
  }
  return missing.length === 0;
}
