import { spawnSync } from 'node:child_process';
import { bundled } from '../../system/files/bundled.ts';

/** Prints one line of results. */
export type Row = (what: string, result: string) => void;

export interface Measurement {
  seconds: number;
  /** The harness's own peak resident size, its threads included. */
  megabytes: number;
  /** Seconds of CPU time: the harness's own, and that of the programs that it started. */
  cpu: { harness: number; programs: number };
  /** For how many seconds the longest-lived of those programs ran. */
  longestProgram: number;
  stdout: string;
}

/** Is loaded into the measured command, and writes its figures as it exits. The CPU time of children needs Linux. */
const TELL = `import { ChildProcess } from 'node:child_process';
  import { existsSync, readFileSync, writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  let longest = 0;
  const { spawn } = ChildProcess.prototype;
  ChildProcess.prototype.spawn = function (options) {
    const start = performance.now();
    this.on('exit', () => { longest = Math.max(longest, performance.now() - start); });
    return spawn.call(this, options);
  };
  if (isMainThread) process.on('exit', () => {
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    const stat = existsSync('/proc/self/stat') ? readFileSync('/proc/self/stat', 'latin1').split(') ').at(-1).split(' ') : [];
    const cpu = { harness: (userCPUTime + systemCPUTime) / 1e6, programs: (Number(stat[13]) + Number(stat[14])) / 100 };
    writeSync(3, JSON.stringify({ megabytes: maxRSS / 1024, cpu, longestProgram: longest / 1000 }));
  });`;

/** Runs the built command from a cold start, and gives the run with the median time. */
export function measure(args: string[], { times = 1, exitCodes = [0] } = {}): Measurement {
  const runs = Array.from({ length: times }, (): Measurement => {
    const start = performance.now();
    const command = [
      '--import',
      `data:text/javascript,${encodeURIComponent(TELL)}`,
      bundled('dist/harness/cli/main.js'),
      ...args,
    ];
    const { status, output } = spawnSync(process.execPath, command, {
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    const [, stdout, stderr, figures] = output;
    if (!exitCodes.includes(status ?? -1))
      throw new Error(`scalesafe ${args.join(' ')} ended with ${status}:\n${stderr}${stdout?.slice(-2000)}`);
    return { seconds: (performance.now() - start) / 1000, ...JSON.parse(`${figures}`), stdout: `${stdout}` };
  });
  return runs.sort((a, b) => a.seconds - b.seconds)[Math.floor(times / 2)] as Measurement;
}

export const show = ({ seconds, megabytes }: Measurement): string =>
  `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
