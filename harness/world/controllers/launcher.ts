import { MAX_LINE_LENGTH } from '../../system/processes/read-lines.ts';
import { LOOK_AHEAD } from '../../system/secrets/scrubber.ts';
import type { Exposure } from '../gateway/listen.ts';

/** A launcher passes on more of a line than the log keeps, so that a secret at the log's cut can be recognised. */
export const maxLineLength = MAX_LINE_LENGTH + LOOK_AHEAD;

/** Where a program runs: as a process on this machine, or in a container. */
export interface Launcher {
  /** How a program that cannot reach this machine's loopback gets to the gateway. */
  address?: Omit<Exposure, 'token'>;
  /** Creates the scratch home directory for one run of the program. */
  open(): Promise<Home>;
}

export interface Home {
  /** The directory's path as the program sees it, which inside a container is not the path on the host. */
  path: string;
  /** The variables that the program inherits from the user's environment. */
  env: Record<string, string>;
  write(name: string, text: string): Promise<void>;
  launch(command: string[], env: Record<string, string>, onLine: (line: string) => void): Promise<Launched>;
  close(): Promise<void>;
}

export interface Launched {
  /** Its process id, if it is a child of the harness. */
  pid?: number;
  exited: Promise<string>;
  kill(): Promise<void>;
  pause(): Promise<void>;
  resume(): Promise<void>;
}
