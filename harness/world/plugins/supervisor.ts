import { formatDuration } from '../../contract/duration.ts';
import { createPluginOutput, type PluginOutput } from './plugin-output.ts';
import { asHarness, divertOutput, placeIn, runningPlugin } from './running-plugin.ts';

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
  output: PluginOutput;
}

const outputs = new Set<PluginOutput>();
process.on('exit', () => {
  for (const output of outputs) output.flush();
});

export function createSupervisor(file: string, patienceMs: number): Supervisor {
  // All of it goes to standard error, because standard output may hold a command's JSON.
  const output = createPluginOutput((text) => asHarness(() => process.stderr.write(text)));
  const plugin = { file, output };
  outputs.add(output);
  divertOutput();

  function blame(doing: string, cause: unknown): PluginError {
    if (cause instanceof PluginError) return cause;
    const text = output.scrub(cause instanceof Error ? cause.message : String(cause));
    const place = placeIn(file, cause instanceof Error ? cause.stack : undefined);
    return new PluginError(`the plugin ${place} failed while ${doing}: ${text}`, { cause });
  }

  return {
    blame,
    output,
    call(doing, work) {
      try {
        return runningPlugin.run(plugin, work);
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
        return await Promise.race([runningPlugin.run(plugin, work), deadline]);
      } catch (error) {
        throw blame(doing, error);
      } finally {
        clearTimeout(timer);
      }
    },
  };
}
