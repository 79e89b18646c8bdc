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
/** GitHub's runner takes `##[` anywhere in a line for a command. The escape leaves the value as it is. */
export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2).replaceAll('##[', '##\\u005b'));

export const useColour = (): boolean => process.stdout.isTTY === true && process.stdout.hasColors();

/** Every command ends with this. Output that nobody received is never a success. */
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
