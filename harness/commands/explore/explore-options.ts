import type { Role } from '../../model/event.ts';
import type { ClusterName, ClusterSettings } from '../../world/clusters/start-cluster.ts';
import type { ClockOptions } from '../../world/time/choose-clock.ts';
import type { SubjectOptions } from '../run/subjects.ts';
import type { Steering } from './steering.ts';
import type { Tally } from './tally.ts';

export interface ExploreOptions extends SubjectOptions, ClusterSettings, ClockOptions {
  cluster?: ClusterName;
  role?: Role;
  /** A contract whose `given` takes the place of generated fleets. */
  fleet?: string;
  seed?: number;
  /** The search ends after this many schedules in all, or this long from now, whichever comes first. */
  runs?: number;
  timeMs?: number;
  failFast?: boolean;
  jobs?: number;
  /** `i/n`, counting from 1. */
  shard?: string;
  out?: string;
  /** Goes on with the search whose state is in `out`. */
  resume?: boolean;
  /** For the benchmark, which compares the search with one that learns nothing. */
  steering?: Steering;
  signal?: AbortSignal;
  onProgress?(tally: Tally, doing: string): void;
}
