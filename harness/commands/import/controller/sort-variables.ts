import type { FoundController } from './find-controllers.ts';
import { FAKE_QUEUE, REACHES_OUT } from './sort-flags.ts';

/** The variables that change what a controller decides, and hold neither an address nor a credential. */
const KEPT = [
  /^(AWS_MAX_ATTEMPTS|AWS_RETRY_MODE|CAPI_SCALE_ZERO_DEFAULT_ARCH|KUBE_FEATURE_\w+)$/,
  /^(AZURE_(ENABLE_\w+|VMSS_\w*CACHE_\w+|GET_VMSS_SIZE_REFRESH_PERIOD|STRICT_CACHE_UPDATES)|ENABLE_BACKOFF|BACKOFF_\w+)$/,
];
/** Karpenter's chart gives every setting as a variable. They stay variables, since a release refuses an unknown flag. */
const KEPT_FOR_KARPENTER = [
  /^(FEATURE_GATES|BATCH_\w+_DURATION|(PREFERENCE|MIN_VALUES)_POLICY|IGNORE_DRA_REQUESTS|\w+_REFRESH_INTERVAL)$/,
  /^(VM_MEMORY_OVERHEAD_PERCENT|RESERVED_ENIS|ISOLATED_VPC|EKS_CONTROL_PLANE|KUBE_CLIENT_(QPS|BURST)|LOG_LEVEL)$/,
  /^DISABLE_(DRY_RUN|CONTROLLER_WARMUP|CLUSTER_STATE_OBSERVABILITY)$/,
];
const LEADS_AWAY = /ENDPOINT|_URL|^(HTTPS?|ALL)_PROXY$|^(ENABLE_ZONAL_SHIFT|KUBECONFIG)$/i;

/** Decides which of the container's variables can stay. No change shows a value, which may be a credential. */
export function sortVariables({ env, preset }: FoundController): { kept: Record<string, string>; changes: string[] } {
  const patterns = [...KEPT, ...(preset.startsWith('karpenter/') ? KEPT_FOR_KARPENTER : [])];
  const isSetting = (name: string) => patterns.some((pattern) => pattern.test(name));
  const kept = [...env].flatMap(([name, value = '']) =>
    isSetting(name) && /^[\w.,= -]+$/.test(value) ? [[name, value]] : [],
  );
  const hasQueue = env.has('INTERRUPTION_QUEUE') && env.get('INTERRUPTION_QUEUE') !== '';
  if (hasQueue) kept.push(['INTERRUPTION_QUEUE', FAKE_QUEUE]);
  const dropped = [...env.keys()].filter((name) => !kept.some(([one]) => one === name));
  const named = (names: string[], why: string) =>
    names.length > 0 ? [`Left out the variables ${names.join(', ')}${why}`] : [];
  return {
    kept: Object.fromEntries(kept),
    changes: [
      ...(hasQueue ? [`Replaced INTERRUPTION_QUEUE by ${FAKE_QUEUE}, a queue of the fake.`] : []),
      ...named(
        dropped.filter((name) => LEADS_AWAY.test(name)),
        `: with them ${REACHES_OUT}.`,
      ),
      ...named(dropped.filter(isSetting), ', whose values these files do not give. Add them under `env`.'),
      ...named(
        dropped.filter((name) => !LEADS_AWAY.test(name) && !isSetting(name)),
        '. A run sets those that it needs.',
      ),
    ],
  };
}
