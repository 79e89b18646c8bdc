import { NODES, type Node } from '../../fakes/kubernetes/actors/objects.ts';
import { timestamp } from '../../fakes/time/clock.ts';
import type { Run } from './run.ts';

/** Unix seconds from 2001 to 2286. A taint with such a value records when it was set. */
const UNIX_SECONDS = /^[1-9]\d{9}$/;

/** Lets time pass, or less of it if `done` holds first. Where waiting would be real, it ages the world instead. */
export async function advance(run: Run, ms: number, done: () => boolean = () => false): Promise<void> {
  const { timeline, waiting, world } = run;
  if (run.time === 'aged') {
    return timeline.turn({ actor: 'scenario' }, async () => {
      timeline.observe({ type: 'time.advanced', after: { ms, aged: true } });
      await ageNodes(run, ms);
      await run.plane.age?.(ms);
    });
  }
  const start = world.clock.now();
  await waiting.until(done, ms);
  timeline.record({ type: 'time.advanced', after: { ms: Math.min(ms, world.clock.now() - start), aged: false } });
}

async function ageNodes({ world }: Run, ms: number) {
  const nodes = world.mirror.of<Node>(NODES);
  const earlier = (time: string | undefined) => time && timestamp(Date.parse(time) - ms);
  for (const { metadata, spec, status } of [...nodes.all()]) {
    const taints = spec?.taints?.map(({ value, timeAdded, ...taint }) => ({
      ...taint,
      value: value && UNIX_SECONDS.test(value) ? `${Number(value) - Math.round(ms / 1000)}` : value,
      timeAdded: earlier(timeAdded),
    }));
    if (taints?.length) await nodes.patch(metadata.name, { spec: { taints } });
    const conditions = status?.conditions?.map((one) => ({
      ...one,
      lastTransitionTime: earlier(one.lastTransitionTime),
    }));
    await nodes.patch(metadata.name, { status: { conditions } }, 'status');
  }
}
