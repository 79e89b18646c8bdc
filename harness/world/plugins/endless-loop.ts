import { closeSync } from 'node:fs';
import { url as debuggerAddress } from 'node:inspector';
import { isMainThread, Worker } from 'node:worker_threads';
import { formatDuration } from '../../contract/duration.ts';
import { placeIn, reportEnd, runningPlugin } from './running-plugin.ts';

// A loop that never yields starves every timer of its thread, so only another thread can notice it. That thread then
// has the inspector call `onStuck`, which V8 does by interrupting the loop.

const HOOK = 'scalesafe.onStuck';
const BEATS = 20;

// Missed beats are counted, and not the time, so that a process that was suspended is not taken to be stuck.
const WATCHER = `
const { workerData: { missed, beatMs } } = process.getBuiltinModule('node:worker_threads');
setInterval(() => {
  if (Atomics.add(missed, 0, 1) < ${BEATS}) return;
  const session = new (process.getBuiltinModule('node:inspector').Session)();
  session.connectToMainThread();
  session.post('Runtime.evaluate', { expression: 'globalThis[Symbol.for("${HOOK}")]()' });
  session.disconnect();
}, beatMs);`;

let isWatching = false;

/** From now on, ends the process if a plugin keeps the thread to itself for this long. Later calls change nothing. */
export function watchForEndlessLoops(patienceMs: number): void {
  if (isWatching || !isMainThread) return;
  isWatching = true;
  const missed = new Int32Array(new SharedArrayBuffer(4));
  const beatMs = patienceMs / BEATS;

  Reflect.set(globalThis, Symbol.for(HOOK), function onStuck() {
    const plugin = runningPlugin.getStore();
    // Under a debugger, the plugin may only have been stopped at a breakpoint.
    if (!plugin || debuggerAddress() || Atomics.load(missed, 0) < BEATS) return;
    const cause = `did not yield for ${formatDuration(patienceMs)}. Look for a loop that never ends.`;
    reportEnd(placeIn(plugin.file, new Error().stack), cause);
    // Node.js would go on to say that it is waiting for a debugger, which it is not.
    process.on('exit', () => closeSync(2)).exit();
  });
  setInterval(() => Atomics.store(missed, 0, 0), beatMs).unref();
  new Worker(WATCHER, { eval: true, execArgv: [], workerData: { missed, beatMs } }).unref();
}
