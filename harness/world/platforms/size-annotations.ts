import type { KubeObject } from '../../../fakes/kubernetes/api.ts';
import type { Resize } from './platform.ts';

/** Writes and reads the two annotations that give an autoscaler its limits. */
export function sizeAnnotations(prefix: string) {
  const [minKey, maxKey] = [`${prefix}min-size`, `${prefix}max-size`];
  return {
    limitAnnotations: ({ min, max }: Resize): Record<string, string> => ({
      ...(min !== undefined && { [minKey]: `${min}` }),
      ...(max !== undefined && { [maxKey]: `${max}` }),
    }),
    limitsOf: ({ metadata: { annotations } }: KubeObject) => ({
      min: Number(annotations?.[minKey] ?? 0),
      max: Number(annotations?.[maxKey] ?? 0),
    }),
  };
}
