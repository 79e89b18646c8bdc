import { type Context, requiredVariable } from '../context.ts';
import { type AutoScaling, type Group, liveInstances } from './auto-scaling.ts';

/** A write that timed out can still land, and a read can lag. Protection outlasts both by this many loops. */
const CALM_LOOPS = 3;

/** The operator's own protection, which must be there again afterwards. */
interface Original {
  protectsNew: boolean;
  protectedIds: string[];
  unprotectedIds: string[];
}

/**
 * Makes SetDesiredCapacity harmless. That call is absolute and has no precondition, so any value may be below the
 * number of instances by the time it lands, and AWS then picks victims without regard to pods. No re-read closes that
 * window; scale-in protection does. A ConfigMap, written first and deleted last, records the operator's own
 * settings, so that a restarted process still repairs the size and restores them.
 */
export function createProtection(api: AutoScaling, { environment, kubernetes }: Context) {
  const namespace = requiredVariable(environment, 'SCALESAFE_NAMESPACE');
  const recordOf = (group: string) => `scale-in-protection-${group.toLowerCase().replace(/[^a-z0-9]+/g, '-')}`;
  /** Groups known to have no such ConfigMap, which saves a read in every loop. */
  const withoutRecord = new Set<string>();
  const calmLoops = new Map<string, number>();

  async function readRecord(group: string): Promise<Original | undefined> {
    const text = (await kubernetes.readConfigMap(namespace, recordOf(group)))?.data?.original;
    return text === undefined ? undefined : JSON.parse(text);
  }

  async function writeRecord({ name, protectsNew, instances }: Group) {
    const idsWhere = (on: boolean) => instances.filter((each) => each.protected === on).map(({ id }) => id);
    const original: Original = { protectsNew, protectedIds: idsWhere(true), unprotectedIds: idsWhere(false) };
    await kubernetes.createConfigMap(namespace, recordOf(name), { original: JSON.stringify(original) });
  }

  async function restore(name: string, original: Original) {
    if (!original.protectsNew) await api.protectNew(name, false);
    const wasProtected = new Set(original.protectedIds);
    const wasUnprotected = new Set(original.unprotectedIds);
    const protectedByUs = liveInstances(await api.describeGroup(name)).filter(
      ({ id }) => wasUnprotected.has(id) || !(original.protectsNew || wasProtected.has(id)),
    );
    await api.protect(name, protectedByUs, false);
    const isFinished = !protectedByUs.some((instance) => instance.state === 'pending' && instance.protected);
    if (isFinished) await kubernetes.deleteConfigMap(namespace, recordOf(name));
  }

  return {
    /** Protects future instances, then present ones: the other order would miss one that launches in between. */
    async protectAll(name: string): Promise<Group> {
      withoutRecord.delete(name);
      calmLoops.delete(name);
      if (!(await readRecord(name))) await writeRecord(await api.describeGroup(name));
      await api.protectNew(name, true);
      await api.protect(name, (await api.describeGroup(name)).instances, true);
      return api.describeGroup(name);
    },

    /** Once a loop: raises `desired` over any instance that slipped in, and in the end restores the settings. */
    async settle(name: string): Promise<void> {
      const original = withoutRecord.has(name) ? undefined : await readRecord(name);
      if (!original) return void withoutRecord.add(name);

      const group = await api.describeGroup(name);
      const size = Math.min(liveInstances(group).length, group.max);
      if (size > group.desired) {
        calmLoops.delete(name);
        environment.log(`raising ${name} from ${group.desired} to the ${size} instances that it has`);
        return api.setDesired(name, size);
      }
      const calm = (calmLoops.get(name) ?? 0) + 1;
      calmLoops.set(name, calm);
      if (calm >= CALM_LOOPS) await restore(name, original);
    },
  };
}
