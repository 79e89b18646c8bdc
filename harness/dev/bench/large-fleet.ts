import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findProgram } from '../../system/processes/find-program.ts';
import { type Measurement, measure } from './measure.ts';

const REFERENCE = ['--platform', 'rancher'];

/** `stalled-platform`, with ten pods on every machine but the idle one. */
export function runLargeFleet(folder: string, machines: number, subject = REFERENCE): Measurement & { out: string } {
  const contract = {
    apiVersion: 'scalesafe/v1',
    kind: 'Contract',
    name: 'bench/stalled-platform',
    summary: 'A stalled scale-down in a large pool.',
    role: 'autoscaler',
    given: {
      pools: {
        workers: { max: 2 * machines, machines: [{ count: machines, load: 'pinned', pods: 10 }, { name: 'idle' }] },
      },
    },
    steps: [
      { stall: { stage: 'reconcile' } },
      { await: `pools.workers.desired == ${machines}` },
      { advance: '6m' },
      { await: { loops: 5 } },
      { clear: 'stall' },
    ],
    expect: [
      { always: `pools.workers.desired >= ${machines}`, because: 'One machine was chosen.' },
      { finally: "pools.workers.machines.all(m, m.name != 'idle')", because: 'It is the one that goes.' },
    ],
  };
  const [file, out] = [join(folder, `${machines}.yaml`), join(folder, `${machines}`)];
  // A real controller may well fail the contract, and that costs no less.
  const exitCodes = subject === REFERENCE ? [0] : [0, 1];
  writeFileSync(file, JSON.stringify(contract));
  return { ...measure(['run', file, ...subject, '--out', out], { exitCodes }), out };
}

/**
 * Measures the time from requesting the HTML report until its first chart is drawn. Returns nothing without a browser.
 */
export async function secondsToOpen(out: string): Promise<number | undefined> {
  const executablePath = process.env.CHROMIUM ?? findProgram('chromium', process.env.PATH);
  if (!executablePath) return undefined;
  const browser = await (await import('playwright-core')).chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    const start = performance.now();
    await page.goto(pathToFileURL(join(out, 'report.html')).href);
    await page.waitForSelector('svg path', { state: 'attached' });
    return (performance.now() - start) / 1000;
  } finally {
    await browser.close();
  }
}
