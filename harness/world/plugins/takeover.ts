import { writeSync } from 'node:fs';
import { isMainThread, Worker } from 'node:worker_threads';
import { formatDuration } from '../../contract/duration.ts';

const [BEATS, CALLS] = [0, 1];
const LOOKS = 10;

/**
 * An endless loop stops every timer of its thread, so another thread has to notice, and only the inspector can then
 * get a word in. It counts looks and not time, so that a suspended machine is not taken for a loop.
 */
const WATCHER = `
  import('node:worker_threads').then(async ({ workerData: { counters, everyMs } }) => {
    const { Session } = await import('node:inspector');
    let last, missed = 0;
    setInterval(() => {
      const beats = Atomics.load(counters, ${BEATS});
      missed = beats === last && Atomics.load(counters, ${CALLS}) > 0 ? missed + 1 : 0;
      last = beats;
      if (missed !== ${LOOKS}) return;
      const session = new Session();
      session.connectToMainThread();
      session.post('Runtime.evaluate', { expression: 'process.exit(3)' });
    }, everyMs);
  });
`;

const watched = new Map<string, () => () => void>();

/**
 * A plugin shares the harness's process. If it loops for ever or calls `process.exit`, no verdict can be given, so the
 * process says who did it and ends with the exit code of an error. Call the result on entering the plugin's code, and
 * what that returns on leaving.
 */
export function watchForTakeover(file: string, patienceMs: number): () => () => void {
  const enter = watched.get(file) ?? watch(file, patienceMs);
  watched.set(file, enter);
  return enter;
}

function watch(file: string, patienceMs: number) {
  const counters = new Int32Array(new SharedArrayBuffer(8));
  if (isMainThread) {
    const everyMs = patienceMs / LOOKS;
    const workerData = { counters, everyMs };
    setInterval(() => Atomics.add(counters, BEATS, 1), everyMs / 2).unref();
    new Worker(WATCHER, { eval: true, workerData, execArgv: [] }).unref();
    process.on('exit', () => {
      if (Atomics.load(counters, CALLS) === 0) return;
      process.exitCode = 3;
      const time = formatDuration(patienceMs);
      writeSync(2, `error: the plugin ${file} did not return: it ended the process, or blocked it for ${time}.\n`);
    });
  }
  return () => {
    Atomics.add(counters, CALLS, 1);
    return () => void Atomics.sub(counters, CALLS, 1);
  };
}
