import type { Feature } from '../../../model/features.ts';
import { followsDemand } from '../../../model/roles.ts';
import type { Document } from '../document.ts';
import { pick, plays, type StepContext } from './operation-kind.ts';
import type { PoolDraft } from './schedule.ts';
import type { Setting } from './setting.ts';

type WrittenPool = Document['given']['pools'][string];
type Group = NonNullable<WrittenPool['machines']>[number];
/** Says whether a feature is available, and records that the contract requires it. */
type Use = (feature: Feature) => boolean;

const POOL_NAMES = ['workers', 'batch'];
const STRATEGIES = [{}, { maxSurge: 2 }, { maxUnavailable: 1 }, { maxSurge: 0, maxUnavailable: 1 }];
/** Only with `Newest` does the order of victims differ from that of their names. */
const POLICIES = [undefined, 'Newest', 'Oldest', 'Newest'] as const;

/** The ways in which pods can be hard to drain. Each replaces the groups of one load. */
const POD_TRAITS: Record<string, { load: PoolDraft['machines'][number]; becomes: Partial<Group> }> = {
  'long-grace': { load: 'movable', becomes: { grace: '5m' } },
  'slow-pods': { load: 'movable', becomes: { pods: 2, grace: '1m', readyAfter: '2m' } },
  'protected-pods': { load: 'movable', becomes: { load: 'protected' } },
};

function podTraitOf({ pods, machines }: PoolDraft, setting: Setting): string | undefined {
  const name = pick([undefined, ...Object.keys(POD_TRAITS)], pods);
  // A machine controller may rightly wait for a protected pod for ever, and then the fleet would never settle.
  if (!name || !setting.cheapTime || (name === 'protected-pods' && plays(setting, 'machine-controller')))
    return undefined;
  return machines.some((load) => load === POD_TRAITS[name]?.load) ? name : undefined;
}

/** Builds a contract's `given`. `traits` names what it has that could be the cause of a failure. */
export function toGiven(drafts: PoolDraft[], setting: Setting, use: Use) {
  const given: Document['given'] = { pools: {} };
  const pools: StepContext['pool'][] = [];
  const machines: string[] = [];
  const traits = new Set<string>();
  for (const [index, draft] of drafts.entries()) {
    const name = pick(POOL_NAMES, index);
    const size = draft.machines.length;
    const limits = limitsOf(draft, setting);
    const trait = podTraitOf(draft, setting);
    if (trait) traits.add(trait);
    given.pools[name] = { ...limits, ...settingsOf(draft, setting, use), machines: groupsOf(draft.machines, trait) };
    const room = draft.machines.filter((load) => load !== 'pinned').length;
    pools.push({ name, size, room, min: 0, max: Number.POSITIVE_INFINITY, ...limits });
    machines.push(...draft.machines.map((_, place) => `${name}-${place + 1}`));
  }
  return { given, pools, machines, traits: [...traits] };
}

function limitsOf({ machines: { length: size }, min, headroom }: PoolDraft, setting: Setting) {
  const max = size + 4 - headroom;
  if (plays(setting, 'autoscaler')) return { min: 1 + (min % size), max };
  return followsDemand(setting.role) ? { max } : {};
}

function settingsOf(draft: PoolDraft, setting: Setting, use: Use): WrittenPool {
  const { strategy, policy, preserveMax } = draft;
  if (setting.role === 'provisioner')
    return { ...(strategy % 2 === 1 && { maxDisrupted: 1 }), ...(policy % 2 === 1 && { limitOn: 'cpu' }) };
  if (!plays(setting, 'machine-controller'))
    return draft.protected && use('scale-in-protection') ? { protected: true } : {};
  const deletePolicy = pick(POLICIES, policy);
  return {
    ...(strategy > 0 && use('rolling-update') && pick(STRATEGIES, strategy)),
    ...(deletePolicy && use('delete-policy') && { deletePolicy }),
    ...(preserveMax > 0 && use('preservation') && { preserveMax, healthTimeout: pick(['30s', '50ms'], preserveMax) }),
  };
}

function groupsOf(loads: PoolDraft['machines'], traitName = ''): Group[] {
  const trait = POD_TRAITS[traitName];
  const groups: (Group & { count: number })[] = [];
  for (const [index, load] of loads.entries()) {
    const last = groups.at(-1);
    if (last && load === loads[index - 1]) last.count++;
    else groups.push({ count: 1, ...(load !== 'idle' && { load }), ...(load === trait?.load && trait.becomes) });
  }
  return groups;
}
