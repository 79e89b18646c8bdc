import type { AutoScaling } from '../../autoscaler/aws/auto-scaling.ts';
import { awsProvider } from '../../autoscaler/aws/aws-provider.ts';
import { onUnmetRequest } from '../../autoscaler/aws/unmet-requests.ts';
import type { Context } from '../../autoscaler/context.ts';
import type { Pool, Provider } from '../../autoscaler/provider.ts';

/** The AWS provider without scale-in protection, which would hide a wrong size. `sizeAfter` is what a withdrawal writes. */
export function unprotectedProvider(
  api: AutoScaling,
  context: Context,
  sizeAfter: (pool: Pool) => Promise<number>,
): Provider {
  return {
    ...awsProvider(api, context),
    raise: (pool, size) => api.setDesired(pool.name, size),
    withdrawUnmet: onUnmetRequest(api, async (pool) => {
      await api.setDesired(pool.name, Math.max(await sizeAfter(pool), pool.min));
    }),
  };
}
