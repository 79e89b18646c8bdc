import { formatDuration } from '../../contract/duration.ts';
import { watchForTakeover } from './takeover.ts';

/** A plugin threw, hung or broke a rule. The message names it. */
export class PluginError extends Error {
  override name = 'PluginError';
}

/** Calls into a plugin. Whatever goes wrong there comes out, in time, as a `PluginError`. */
export interface Supervisor {
  now<T>(doing: string, work: () => T): T;
  later<T>(doing: string, work: () => Promise<T>): Promise<T>;
  blame(doing: string, cause: unknown): PluginError;
}

export function createSupervisor(file: string, patienceMs: number): Supervisor {
  const enter = watchForTakeover(file, patienceMs);

  function blame(doing: string, cause: unknown): PluginError {
    if (cause instanceof PluginError) return cause;
    const text = cause instanceof Error ? cause.message : String(cause);
    const place = cause instanceof Error && /\?sha256:\w+:(\d+):/.exec(`${cause.stack}`)?.[1];
    return new PluginError(`the plugin ${file}${place ? `:${place}` : ''} failed while ${doing}: ${text}`, { cause });
  }

  return {
    blame,
    now(doing, work) {
      const leave = enter();
      try {
        return work();
      } catch (error) {
        throw blame(doing, error);
      } finally {
        leave();
      }
    },
    async later(doing, work) {
      const leave = enter();
      let timer: NodeJS.Timeout | undefined;
      const deadline = new Promise<never>((_, reject) => {
        timer = setTimeout(() => reject(new Error(`it did not finish in ${formatDuration(patienceMs)}.`)), patienceMs);
      });
      try {
        return await Promise.race([work(), deadline]);
      } catch (error) {
        throw blame(doing, error);
      } finally {
        clearTimeout(timer);
        leave();
      }
    },
  };
}
