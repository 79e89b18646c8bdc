import { z } from 'zod';
import { DEFAULT_GRACE_SECONDS } from '../../fakes/kubernetes/actors/pod-object.ts';
import { QUANTITY, resourcesOf } from '../../fakes/kubernetes/actors/quantities.ts';
import { isLabelValue, isQualifiedName } from '../../fakes/kubernetes/server/names.ts';
import { duration, toMs } from './duration.ts';
import { name } from './terms.ts';

const quantity = (examples: string) =>
  z
    .union([z.number(), z.string()])
    .refine((value) => QUANTITY.test(`${value}`), `write a quantity, as in ${examples}.`);

export const resources = z.strictObject({
  cpu: quantity('2 or 500m').optional(),
  memory: quantity('512Mi or 16Gi')
    .refine((memory) => {
      const bytes = resourcesOf({ memory }).memory;
      return !QUANTITY.test(`${memory}`) || `${memory}` === '0' || bytes >= 1e6;
    }, 'this is less than a megabyte. Give it a unit, as in 512Mi or 16Gi.')
    .optional(),
});

export const labelKey = z.string().refine(isQualifiedName, 'this is not a valid key. Write one like example.com/gpu.');
export const labelValue = z
  .string()
  .refine(isLabelValue, 'a value has up to 63 letters, digits, hyphens, dots and underscores.');

export const wholeSeconds = duration.refine((text) => toMs(text) % 1000 === 0, 'give this in whole seconds.');

const effect = z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute']);

export const taint = z.strictObject({ key: labelKey, value: labelValue.optional(), effect });

const toleration = z
  .strictObject({
    key: labelKey.optional(),
    operator: z.enum(['Equal', 'Exists']).optional(),
    value: labelValue.optional(),
    effect: effect.optional(),
    tolerationSeconds: z.int().min(0).optional(),
  })
  .refine(({ key, operator }) => key || operator === 'Exists', 'give a key, or `operator: Exists` for every taint.')
  .refine(({ value, operator }) => !value || operator !== 'Exists', '`operator: Exists` takes no value.')
  .refine(
    ({ effect, tolerationSeconds }) => tolerationSeconds === undefined || effect === 'NoExecute',
    '`tolerationSeconds` needs `effect: NoExecute`.',
  );

/** What a group of machines and the `workload` step can say of their pods. None of it applies to DaemonSet pods. */
export const podKeys = {
  app: name.optional().describe("The pods' `app` label, by which a budget selects them."),
  requests: resources.optional().describe('`{ cpu, memory }` of each pod. Default: a share of the CPU, by `load`.'),
  grace: wholeSeconds.optional().describe("The pods' termination grace period. Default: 30s."),
  stopsAfter: duration
    .optional()
    .describe('How long a pod takes to stop, at most its grace period. Default: all of `grace` if given, or else 1s.'),
  readyAfter: duration.optional().describe('How long a pod takes to become Ready once it is scheduled. Default: 0s.'),
  tolerations: z
    .array(toleration)
    .optional()
    .describe("As in a pod's spec. Default: a pod that starts on a machine tolerates the taints of that pool."),
};

export type PodSettings = z.infer<z.ZodObject<typeof podKeys>>;
export const POD_KEYS = Object.keys(podKeys) as (keyof PodSettings)[];

export function stopsTooLate({
  grace = `${DEFAULT_GRACE_SECONDS}s`,
  stopsAfter = '0s',
}: PodSettings): string | undefined {
  if (toMs(stopsAfter) <= toMs(grace)) return undefined;
  return `a pod is killed when its grace period of ${grace} ends, so it cannot take ${stopsAfter} to stop. Raise \`grace\`.`;
}
