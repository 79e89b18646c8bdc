import { planScaleUp } from '../../autoscaler/planning/plan-scale-up.ts';
import { type Pool, staying } from '../../autoscaler/provider.ts';

/** Plans a scale-up as if the pools that `forgets` picks were waiting for no machine. */
export function withoutUpcoming(forgets: (pool: Pool) => boolean): typeof planScaleUp {
  return (pools, ...rest) => {
    const upcoming = (pool: Pool) =>
      forgets(pool) ? pool.desired - staying(pool).filter(({ node }) => node).length : 0;
    const seen = new Map(
      pools.map((pool) => [{ ...pool, desired: pool.desired - upcoming(pool), max: pool.max - upcoming(pool) }, pool]),
    );
    const sizes = planScaleUp([...seen.keys()], ...rest);
    return new Map(
      [...seen].flatMap(([copy, pool]) => (sizes.has(copy) ? [[pool, Number(sizes.get(copy)) + upcoming(pool)]] : [])),
    );
  };
}
