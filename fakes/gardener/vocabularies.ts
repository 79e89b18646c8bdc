import type { KubeObject } from '../kubernetes/api.ts';

/** The names under which failed machines are preserved. */
export interface Vocabulary {
  /** On a Machine or its Node. The value `false` ends preservation. */
  annotation: string;
  /** The values that keep a failed machine. The first is the one that an operator writes. */
  keep: readonly [string, ...string[]];
  /** In a MachineDeployment's spec. */
  quota: string;
  /** In a Machine's spec. */
  timeout: string;
}

export const VOCABULARIES = {
  /** https://github.com/gardener/machine-controller-manager/issues/1008 */
  proposal: {
    annotation: 'node.machine.sapcloud.io/preserve-when-failed',
    keep: ['true'],
    quota: 'failedMachinePreserveMax',
    timeout: 'failedMachinePreserveTimeout',
  },
  /** machine-controller-manager v0.62 */
  shipped: {
    annotation: 'node.machine.sapcloud.io/preserve',
    keep: ['when-failed', 'now', 'auto-preserved'],
    quota: 'autoPreserveFailedMachineMax',
    timeout: 'machinePreserveTimeout',
  },
} as const satisfies Record<string, Vocabulary>;

/** Whether a Machine or its Node is annotated to be kept, and neither to be released. */
export function asksToKeep({ annotation, keep }: Vocabulary, ...objects: (KubeObject | undefined)[]): boolean {
  const values = objects.map((object) => object?.metadata.annotations?.[annotation] ?? '');
  return !values.includes('false') && values.some((value) => keep.includes(value));
}
