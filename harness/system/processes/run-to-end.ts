import { type ProcessOptions, startProcess } from './start-process.ts';

export interface ProcessResult {
  succeeded: boolean;
  /** How the program ended, such as "exit code 1". */
  how: string;
  stdout: string[];
  stderr: string[];
}

/** Runs a short-lived program and collects its lines. An abort stops it and rejects. */
export async function runToEnd(options: Omit<ProcessOptions, 'onLine'>, signal?: AbortSignal): Promise<ProcessResult> {
  const lines = { stdout: [] as string[], stderr: [] as string[] };
  const running = await startProcess({ ...options, onLine: (line, stream) => lines[stream].push(line) });
  const stop = () => void running.stop();
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop);
  const how = await running.exited;
  signal?.removeEventListener('abort', stop);
  signal?.throwIfAborted();
  return { succeeded: how === 'exit code 0', how, ...lines };
}
