import type { Environment } from '../environment.ts';
import type { Election } from '../leader-election.ts';

export type Role = 'autoscaler' | 'machine-controller' | 'provisioner';

/** The reference with one part swapped for a wrong one. Defects are canaries: contracts must catch them. */
export interface Defect {
  name: string;
  /** What it does wrong, in one sentence. */
  summary: string;
  role: Role;
  /** Where the swapped part is used. */
  platforms: readonly string[];
  /** The public report, if a real controller had this bug. */
  report?: string;
  /** Takes the place of the sound leader election. */
  elect?: Election;
  run(environment: Environment, platform: string): Promise<void>;
}
