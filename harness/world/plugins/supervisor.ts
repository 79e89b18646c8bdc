import { AsyncLocalStorage } from 'node:async_hooks';
import { writeSync } from 'node:fs';
import { formatDuration } from '../../contract/duration.ts';

/** A plugin threw, hung or broke a rule. The message names the plugin's file. */
export class PluginError extends Error {
  override name = 'PluginError';
}

/** Calls into a plugin, and turns whatever it throws into a `PluginError`. `doing` goes into that error's message. */
export interface Supervisor {
  call<T>(doing: string, work: () => T): T;
  /** Also gives up on work that does not finish in time. */
  callAsync<T>(doing: string, work: () => Promise<T>): Promise<T>;
  blame(doing: string, cause: unknown): PluginError;
}

/** The file of the plugin whose code is running. The plugin's own timers and promises inherit it. */
const runningPlugin = new AsyncLocalStorage<string>();

// A plugin shares the harness's process, so its `process.exit(0)` would otherwise look like a pass.
process.on('exit', () => {
  const file = runningPlugin.getStore();
  if (file === undefined) return;
  process.exitCode = 3;
  writeSync(2, `error: the plugin ${file} ended the process. Throw an error instead.\n`);
});

export function createSupervisor(file: string, patienceMs: number): Supervisor {
  function blame(doing: string, cause: unknown): PluginError {
    if (cause instanceof PluginError) return cause;
    const text = cause instanceof Error ? cause.message : String(cause);
    // Only a plugin is imported with a digest in its address, so this finds the plugin's own line in the stack.
    const line = cause instanceof Error && /\?sha256:\w+:(\d+):/.exec(`${cause.stack}`)?.[1];
    return new PluginError(`the plugin ${file}${line ? `:${line}` : ''} failed while ${doing}: ${text}`, { cause });
  }

  return {
    blame,
    call(doing, work) {
      try {
        return runningPlugin.run(file, work);
      } catch (error) {
        throw blame(doing, error);
      }
    },
    async callAsync(doing, work) {
      let timer: NodeJS.Timeout | undefined;
      const deadline = new Promise<never>((_, reject) => {
        timer = setTimeout(() => reject(new Error(`it did not finish in ${formatDuration(patienceMs)}.`)), patienceMs);
      });
      try {
        return await Promise.race([runningPlugin.run(file, work), deadline]);
      } catch (error) {
        throw blame(doing, error);
      } finally {
        clearTimeout(timer);
      }
    },
  };
}
