import type { Packed, Page } from '../page-data.ts';
import { linkTo, readAddress, readVisit, updateAddress } from './address.ts';
import { fill } from './elements.ts';
import { overview } from './overview.ts';
import { showRun } from './run-view.ts';

const textOf = (id: string) => document.getElementById(id)?.textContent ?? '';
const page: Page = JSON.parse(textOf('page'));
const main = document.querySelector('main') as HTMLElement;
let leaving = new AbortController();
let lastRun: string | undefined;
let matrix: string | undefined;

async function unpack(index: number): Promise<Packed> {
  try {
    const bytes = Uint8Array.from(atob(textOf(`run-${index}`)), (character) => character.charCodeAt(0));
    return await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
  } catch (error) {
    return { missing: `This file is damaged (${error}).` };
  }
}

async function route(change?: HashChangeEvent) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const address = readAddress();
  // A report of one result opens on it, unless there is more to say about the run as a whole.
  const only = !location.hash && page.entries.length === 1 && page.problems.length + page.warnings.length === 0;
  const entry = only ? page.entries[0] : page.entries.find(({ id }) => id === address.run);
  if (!entry) {
    document.title = `scalesafe: ${page.outcome}`;
    fill(main, ...overview(page, address));
    // The message about a run that is not here stands at the top, so the page must not scroll away from it.
    if (address.run) scrollTo(0, 0);
    else [...main.querySelectorAll<HTMLElement>('td a')].find(({ dataset }) => dataset.run === lastRun)?.focus();
    return;
  }
  const from = new URLSearchParams(change && new URL(change.oldURL).hash.slice(1));
  if (change && !from.has('run')) matrix = `#${from}`;
  matrix = readVisit().matrix ?? matrix;
  updateAddress({ run: entry.id }, { matrix });

  const run = entry.runs.find(({ seed }) => `${seed}` === address.seed) ?? entry.runs[0];
  const packed = run?.recording === undefined ? undefined : await unpack(run.recording);
  if (signal.aborted) return;
  document.title = `${(run?.account ?? entry).status}: ${entry.title} on ${entry.platform}`;
  lastRun = entry.id;
  showRun(main, { page, entry, run, packed, address, back: matrix?.slice(1) ? matrix : linkTo({}), signal });
}

// The page is built after it has loaded, and decides itself what to scroll to.
history.scrollRestoration = 'manual';
addEventListener('hashchange', route);
void route();
