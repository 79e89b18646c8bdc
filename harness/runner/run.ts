import type { Workloads } from '../../fakes/kubernetes/actors/workloads.ts';
import type { Contract } from '../contract/contract.ts';
import type { Gateway } from '../world/gateway/gateway.ts';
import type { TimeMode } from '../judge/journal.ts';
import type { Timeline } from '../world/recorder.ts';
import type { Referee } from '../judge/monitor.ts';
import type { ControlPlane, World } from '../world/platforms/platform.ts';
import type { Cast } from './running-controller.ts';
import type { Faults } from './faults.ts';
import type { Waiting } from './waiting.ts';

/** One contract being run: all that a step can reach. */
export interface Run {
  contract: Contract;
  time: TimeMode;
  /** How long a barrier waits. */
  patienceMs: number;
  world: World;
  workloads: Workloads;
  plane: ControlPlane;
  gateway: Gateway;
  faults: Faults;
  cast: Cast;
  timeline: Timeline;
  /** Judges the run as it goes, and holds the fleet. */
  referee: Referee;
  waiting: Waiting;
}

type Optional = { [K in keyof ControlPlane]-?: undefined extends ControlPlane[K] ? K : never }[keyof ControlPlane];

/** One of the platform's optional abilities, which a contract that uses it should guard with `requires`. */
export function ability<K extends Optional>(run: Run, name: K): NonNullable<ControlPlane[K]> {
  const found = run.plane[name];
  if (found) return found;
  throw new Error(
    `this platform cannot do "${name}". Add the feature that the step needs to the contract's \`requires\``,
  );
}
