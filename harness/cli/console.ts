const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const interruption = new AbortController();
let outputLost = false;

process.stdout.on('error', () => {
  outputLost = true;
  process.exitCode = 3;
  interruption.abort();
});
process.stderr.on('error', () => {});

export const print = (text: string): void => void process.stdout.write(`${text}\n`);
/**
 * Prints JSON with `##[` escaped, because GitHub's runner reads that as a workflow command anywhere in a line. The
 * escaped text parses to the same value.
 */
export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2).replaceAll('##[', '##\\u005b'));

export const useColour = (): boolean => process.stdout.isTTY === true && process.stdout.hasColors();

/**
 * Sets the exit code at the end of every command. If standard output was closed early, the reader missed the output, so
 * the command does not exit with success.
 */
export function finish(exitCode: number): void {
  process.exitCode = exitCode === 0 && outputLost ? 3 : exitCode;
}

/** Aborts on Ctrl-C, on SIGTERM and when standard output closes. A second signal does not wait for the clean-up. */
export function interruptSignal(): AbortSignal {
  for (const name of SIGNALS) {
    process.on(name, () => (interruption.signal.aborted ? process.exit(3) : interruption.abort()));
  }
  return interruption.signal;
}
