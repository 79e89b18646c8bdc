import { AsyncLocalStorage } from 'node:async_hooks';
import { Console } from 'node:console';
import { writeSync } from 'node:fs';
import { Writable } from 'node:stream';
import type { PluginOutput } from './plugin-output.ts';

interface RunningPlugin {
  file: string;
  output: PluginOutput;
}

/** The plugin whose code is running. The plugin's own timers and promises inherit it. */
export const runningPlugin = new AsyncLocalStorage<RunningPlugin | undefined>();

/** Does the harness's own work for a plugin, so that nothing which follows from it is taken for the plugin's. */
export const asHarness = <T>(work: () => T): T => runningPlugin.run(undefined, work);

/** The same for every method of an object. A function that the plugin passes to one is still run as the plugin's. */
export function outsidePlugin<T extends object>(methods: T): T {
  const wrap =
    (method: Method) =>
    (...args: unknown[]) => {
      const given = args.map((one) => (typeof one === 'function' ? AsyncLocalStorage.bind(one as Method) : one));
      return asHarness(() => method(...given));
    };
  return Object.fromEntries(Object.entries(methods).map(([name, method]) => [name, wrap(method)])) as T;
}

// A plugin shares the harness's process, so its `process.exit(0)` would otherwise look like a pass.
process.on('exit', () => {
  const plugin = runningPlugin.getStore();
  if (plugin) reportEnd(plugin.file, 'ended the process. Throw an error instead.');
});

let hasReportedEnd = false;

/** Says why a plugin is about to end the process, and sets the exit code that means "no answer". */
export function reportEnd(place: string, cause: string): void {
  process.exitCode = 3;
  if (!hasReportedEnd) writeSync(2, `error: the plugin ${place} ${cause}\n`);
  hasReportedEnd = true;
}

/** Only a plugin is imported with a digest in its address, so this finds the plugin's own line in a stack. */
export function placeIn(file: string, stack: string | undefined): string {
  const line = /\?sha256:\w+:(\d+):/.exec(`${stack}`)?.[1];
  return line ? `${file}:${line}` : file;
}

function take(chunk: string | Uint8Array, done: unknown) {
  runningPlugin.getStore()?.output.write(typeof chunk === 'string' ? chunk : Buffer.from(chunk).toString());
  if (typeof done === 'function') done();
  return true;
}

type Method = (...args: unknown[]) => unknown;

function divert(target: object, name: string, forPlugin: Method) {
  const original = Reflect.get(target, name) as Method;
  Reflect.set(target, name, (...args: unknown[]) =>
    runningPlugin.getStore() ? forPlugin(...args) : original.apply(target, args),
  );
}

let isDiverted = false;

/**
 * Sends all that plugins print to their own `output`. What any other code prints is left alone. The console is diverted
 * as well as the streams, because under a test runner it does not write to them.
 */
export function divertOutput(): void {
  if (isDiverted) return;
  isDiverted = true;
  for (const stream of [process.stdout, process.stderr]) {
    divert(stream, 'write', (chunk, ...rest) => take(chunk as string, rest.at(-1)));
  }
  const own = new Console(new Writable({ write: (chunk, _encoding, done) => void take(chunk, done) }));
  for (const [name, method] of Object.entries(own)) if (typeof method === 'function') divert(console, name, method);
}
