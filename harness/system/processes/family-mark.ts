import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';

// A daemon leaves its session and loses its parent, so nothing in the process table says who started it. It still has
// the environment that it inherited, so each program is given a variable that no other has.

const VARIABLE = 'SCALESAFE_PROCESS';
const HARNESS = randomUUID();
const marks = new Map<number, string>();

/** How the variable begins in every program that this process has marked. */
export const OWN_MARKS = `${VARIABLE}=${HARNESS}/`;

/** Gives the variable for a program that is about to start, and a function to call with its process id. */
export function newMark(): { env: Record<string, string>; givenTo(leader: number): void } {
  const id = randomUUID();
  return { env: { [VARIABLE]: `${HARNESS}/${id}` }, givenTo: (leader) => void marks.set(leader, OWN_MARKS + id) };
}

/** Returns a test for the mark of this leader. It gives no answer for a process that is between two programs. */
export function hasMarkOf(leader: number): (pid: number) => boolean | undefined {
  const mark = marks.get(leader);
  return (pid) => {
    if (mark === undefined) return false;
    try {
      const environment = readFileSync(`/proc/${pid}/environ`, 'latin1');
      return environment === '' ? undefined : environment.includes(mark);
    } catch {
      // It has ended, or belongs to the kernel or to another user.
      return false;
    }
  };
}
