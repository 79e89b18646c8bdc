import type { Packed, Page } from '../page-data.ts';
import { readAddress } from './address.ts';
import { fill } from './elements.ts';
import { overview } from './overview.ts';
import { showRun } from './run-view.ts';

const textOf = (id: string) => document.getElementById(id)?.textContent ?? '';
const page: Page = JSON.parse(textOf('page'));
const main = document.querySelector('main') as HTMLElement;
const matrix = overview(page);
let leaving = new AbortController();
let lastRun: string | undefined;

async function unpack(index: number): Promise<Packed> {
  try {
    const bytes = Uint8Array.from(atob(textOf(`run-${index}`)), (character) => character.charCodeAt(0));
    return await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
  } catch (error) {
    return { missing: `This file is damaged (${error}).` };
  }
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const address = readAddress();
  // A report of one result opens on it, unless there is more to say about the run as a whole.
  const only = !location.hash && page.entries.length === 1 && page.problems.length === 0;
  const entry = only ? page.entries[0] : page.entries.find(({ id }) => id === address.run);
  if (!entry) {
    document.title = `scalesafe: ${page.outcome}`;
    fill(main, ...matrix(address.run));
    [...main.querySelectorAll<HTMLElement>('td a')].find(({ dataset }) => dataset.run === lastRun)?.focus();
    return;
  }
  const run = entry.runs.find(({ seed }) => seed === address.seed) ?? entry.runs[0];
  const packed = run && (await unpack(run.recording));
  if (signal.aborted) return;
  document.title = `${entry.status}: ${entry.title} on ${entry.platform}`;
  showRun(main, { page, entry, run, packed, address, signal });
  if (lastRun !== entry.id || !address.event) scrollTo(0, 0);
  lastRun = entry.id;
}

addEventListener('hashchange', route);
void route();
