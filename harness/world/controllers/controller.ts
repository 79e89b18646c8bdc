import type { KubeObject } from '../../../fakes/kubernetes/api.ts';
import type { PoolSpec } from '../../contract/given.ts';
import type { Role, Values } from '../../model/event.ts';
import type { Feature } from '../../model/features.ts';
import type { Handler } from '../gateway/call.ts';
import type { RunClock } from '../time/run-clock.ts';

/**
 * How to tell that a controller has had a turn. A polling one sends one recognisable request in each loop: the given
 * one, or by default (`reads`) a read of its pools. An event-driven one answers the platform's `probe`.
 */
type LoopSign = { method: string; path: string; orLog?: string } | 'reads' | 'probe';

/** A controller in one role on one platform, ready to be started afresh for each run. */
export interface Controller {
  name: string;
  role: Role;
  platform: string;
  features: readonly Feature[];
  options: Readonly<Record<string, unknown>>;
  definitions: readonly KubeObject[];
  /** Whether this is one of the bundled reference controllers, which run on several platforms under one name. */
  isReference: boolean;
  /** Whether the controller runs inside the harness and reads the run's clock, so that time can be virtual. */
  inProcess: boolean;
  /** Why its clock cannot be moved, if that is known. It can follow the word "because". */
  clockObstacle?: string;
  /** Longer than any wait that the controller makes before it acts. */
  horizonMs: number;
  /** Whether it is told the limits of its pools once, as it starts, and so cannot learn of a change. */
  limitsFromFlags?: boolean;
  loop: LoopSign;
  /** How many loops in a row must change nothing before the controller counts as being at rest. */
  quietLoops: number;
  /** How long a barrier waits for the controller on aged time. */
  patienceMs: number;
  /** Values that must not appear in a report. */
  secrets: readonly string[];
  attach(link: Link): Promise<Attached>;
}

/** What one run offers a controller. */
export interface Link {
  clock: RunClock;
  /** The process's name, if it is one of several replicas. It must then work only while it holds the Lease. */
  replica?: string;
  cluster: Handler;
  platform?: Handler;
  /** The host names for which `platform` also answers, through the proxy. */
  hosts?: readonly string[];
  /** The run's environment variables, given the address at which `platform` is served. */
  variables(platformUrl: string): Record<string, string>;
  pools: readonly PoolSpec[];
  /** Keeps one more value out of the journal and the log. Call it before the controller starts. */
  addSecret(value: string): void;
  log(line: string): void;
  note(text: string, details?: Values): void;
  /** Called when the controller exits without the harness having killed it. */
  onExit(how: string): void;
}

export interface Attached {
  /** The address and token with which the controller reaches the cluster. */
  cluster: { server: string; token?: string };
  start(): Promise<void>;
  /** Kills the controller at once, with no chance to clean up. */
  kill(): Promise<void>;
  pause(): void | Promise<void>;
  resume(): void | Promise<void>;
  /** Stops the controller and frees everything that was set up for it. */
  dispose(): Promise<void>;
}
