import { spawnSync } from 'node:child_process';
import { bundled } from '../../system/files/bundled.ts';

export interface Measurement {
  seconds: number;
  /** The harness's own peak resident size, its threads included. */
  megabytes: number;
  stdout: string;
}

const TELL_PEAK = `import { writeSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => { try { writeSync(3, String(process.resourceUsage().maxRSS)); } catch {} });`;

/** Runs the built command from a cold start, and gives the run with the median time. */
export function measure(args: string[], { times = 1, exitCodes = [0] } = {}): Measurement {
  const runs = Array.from({ length: times }, () => {
    const start = performance.now();
    const command = [
      '--import',
      `data:text/javascript,${encodeURIComponent(TELL_PEAK)}`,
      bundled('dist/harness/cli/main.js'),
      ...args,
    ];
    const { status, output } = spawnSync(process.execPath, command, {
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    const [, stdout, stderr, peak] = output;
    if (!exitCodes.includes(status ?? -1))
      throw new Error(`scalesafe ${args.join(' ')} ended with ${status}:\n${stderr}${stdout?.slice(-2000)}`);
    return { seconds: (performance.now() - start) / 1000, megabytes: Number(peak) / 1024, stdout: `${stdout}` };
  });
  return runs.sort((a, b) => a.seconds - b.seconds)[Math.floor(times / 2)] as Measurement;
}

export const show = ({ seconds, megabytes }: Measurement): string =>
  `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
