import type { Contract, Invariant } from '../contract/contract.ts';
import type { ClockMode } from '../model/clock-mode.ts';
import type { Event, Role } from '../model/event.ts';

export interface FileRecord {
  name: string;
  digest: string;
}

/** Which program was under test. It holds no secret. */
export interface ProgramRecord {
  binary?: FileRecord;
  image?: FileRecord & { repoDigests: string[] };
  /** The files that its flags name, such as the script of an interpreter. */
  arguments: FileRecord[];
  /** It is a script or an interpreter, so much of its code may be in files that no digest here covers. */
  importsUncovered?: true;
  flags: string[];
  /** A digest of all else that decides how it runs: flags and the files they name, Controller file, CRDs and plugin. */
  settingsDigest: string;
}

/** A journal's first line. It includes the contract and invariants, so that the journal alone can be judged again. */
export interface JournalHeader {
  apiVersion: 'scalesafe/v1';
  kind: 'Journal';
  contract: Contract;
  invariants: Invariant[];
  platform: string;
  controller: string;
  /** It is absent for the reference, and from the journals of 0.1.0. */
  program?: ProgramRecord;
  /** How many replicas of it ran, if there were several. */
  replicas?: number;
  /** The controller that the user put in another role. */
  alongside?: { role: Role; controller: string; program?: ProgramRecord };
  cluster: string;
  seed: number;
  time: ClockMode;
  /** Why the run had that clock. Like the horizon, it is absent from the journals of 0.1.0. */
  timeReason?: string;
  horizonMs?: number;
  /** Why an expectation or a step of this run cannot do its job, as `lint` says it. A run with any cannot pass. */
  flaws?: string[];
}

export interface Journal {
  header: JournalHeader;
  events: Event[];
}
