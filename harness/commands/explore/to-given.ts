import type { Feature } from '../../model/features.ts';
import type { Document } from './document.ts';
import { pick, type StepContext } from './operations.ts';
import type { PoolDraft, Setting } from './schedule.ts';

type WrittenPool = Document['given']['pools'][string];

const POOL_NAMES = ['workers', 'batch'];
const STRATEGIES = [{}, { maxSurge: 2 }, { maxUnavailable: 1 }, { maxSurge: 0, maxUnavailable: 1 }];
/** Only with `Newest` does the order of victims differ from that of their names. */
const POLICIES = [undefined, 'Newest', 'Oldest', 'Newest'] as const;

/**
 * Builds a contract's `given`. `use` says whether a feature is available, and records that the contract requires it.
 */
export function toGiven(drafts: PoolDraft[], { role }: Setting, use: (feature: Feature) => boolean) {
  const given: Document['given'] = { pools: {} };
  const pools: StepContext['pool'][] = [];
  const machines: string[] = [];
  for (const [index, draft] of drafts.entries()) {
    const name = pick(POOL_NAMES, index);
    const size = draft.machines.length;
    const limits = role === 'autoscaler' ? { min: 1 + (draft.min % size), max: size + 4 - draft.headroom } : undefined;
    const settings = limits ? { ...limits, ...protection(draft, use) } : machineSettings(draft, use);
    given.pools[name] = { ...settings, machines: groupsOf(draft.machines) };
    pools.push({ name, size, min: 0, max: Number.POSITIVE_INFINITY, ...limits });
    machines.push(...draft.machines.map((_, place) => `${name}-${place + 1}`));
  }
  return { given, pools, machines };
}

function protection(draft: PoolDraft, use: (feature: Feature) => boolean): WrittenPool {
  return draft.protected && use('scale-in-protection') ? { protected: true } : {};
}

function machineSettings(
  { strategy, policy, preserveMax }: PoolDraft,
  use: (feature: Feature) => boolean,
): WrittenPool {
  const deletePolicy = pick(POLICIES, policy);
  return {
    ...(strategy > 0 && use('rolling-update') && pick(STRATEGIES, strategy)),
    ...(deletePolicy && use('delete-policy') && { deletePolicy }),
    ...(preserveMax > 0 && use('preservation') && { preserveMax, healthTimeout: pick(['30s', '50ms'], preserveMax) }),
  };
}

function groupsOf(loads: PoolDraft['machines']) {
  const groups: { count: number; load?: 'pinned' | 'movable' }[] = [];
  for (const [index, load] of loads.entries()) {
    const last = groups.at(-1);
    if (last && load === loads[index - 1]) last.count++;
    else groups.push({ count: 1, ...(load !== 'idle' && { load }) });
  }
  return groups;
}
