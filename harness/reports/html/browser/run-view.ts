import type { Entry, Packed, Page, Recording } from '../page-data.ts';
import { type Address, linkTo } from './address.ts';
import { badge, type Child, copyButton, fill, html, themeButton } from './elements.ts';
import { createInspector } from './inspector.ts';

const CLOCKS = { virtual: 'virtual time', aged: 'real time, with ageing', real: 'real time' };

export interface RunView {
  page: Page;
  entry: Entry;
  run: Entry['runs'][number] | undefined;
  packed: Packed | undefined;
  address: Address;
  /** Aborts when the reader leaves. */
  signal: AbortSignal;
}

export function showRun(main: HTMLElement, { page, entry, run, packed, address, signal }: RunView): void {
  const recording = packed && 'events' in packed ? packed : undefined;
  const status = run && run !== entry.runs[0] ? run.verdict : entry.status;
  const here = { run: entry.id, seed: entry.runs.length > 1 ? run?.seed : undefined };
  const setting = [
    entry.controller,
    run && `seed ${run.seed}`,
    recording && CLOCKS[recording.clock],
    run && (entry.repeats > 1 ? `${entry.repeats} repeats in ${entry.duration}` : `ran in ${entry.duration}`),
    entry.recommended && 'recommended',
  ];
  const [first] = recording?.violations ?? [];
  const heading = [
    `${status.toUpperCase()} ${entry.title} on ${entry.platform}`,
    ...(first ? [`${first.because} ${recording?.damage}`, first.detail] : [`${recording?.summary}`]),
    [entry.controller, `seed ${run?.seed}`, entry.aged && 'aged'].filter(Boolean).join(' · '),
  ];
  const inspector = recording?.events[0] && createInspector(recording, heading, here, signal);
  const back = html('a', { href: linkTo({}) }, '← All results');
  fill(
    main,
    html(
      'nav',
      { class: 'bar' },
      html('span', { class: 'soft grow' }, back, ` · ${page.tally}`),
      copyButton('Copy as Markdown', () => entry.markdown),
      themeButton(),
    ),
    html(
      'header',
      { class: 'stack' },
      html(
        'div',
        { class: 'bar' },
        badge(status, 'large'),
        html('h1', {}, entry.title, html('span', { class: 'soft' }, ` on ${entry.platform}`)),
      ),
      html(
        'p',
        {},
        recording && `${recording.summary} `,
        html('span', { class: 'soft' }, setting.filter(Boolean).join(' · ')),
      ),
      entry.runs.length > 1 && otherRuns(entry),
    ),
    finding(entry, run === entry.runs[0], recording, here),
    packed &&
      'missing' in packed &&
      html('p', { class: 'card callout inconclusive' }, `No timeline: ${packed.missing}`),
    ...(inspector?.elements ?? []),
    footer(entry, recording),
  );
  inspector?.start(address.event);
  const leave = ({ key }: KeyboardEvent) => key === 'Escape' && back.click();
  addEventListener('keydown', leave, { signal });
}

function otherRuns({ id, runs }: Entry): HTMLElement {
  const links = runs.map(({ seed, verdict }) =>
    html('a', { href: linkTo({ run: id, seed }) }, badge(verdict), ` seed ${seed}`),
  );
  return html('p', { class: 'bar small' }, 'Compare:', ...links);
}

function finding(entry: Entry, isWorst: boolean, recording: Recording | undefined, here: Address): Child {
  const [first, ...others] = recording?.violations ?? [];
  const link = (seq: number, text: string) => html('a', { href: linkTo({ ...here, event: seq }) }, text);
  const invariants = others
    .filter(({ invariant }, index) => !invariant || others.findIndex((one) => one.invariant === invariant) === index)
    .flatMap(({ invariant, because, seq }, index) => [
      index === 0 ? 'Broken as well: ' : ', ',
      link(seq, invariant ?? `“${because}”`),
    ]);
  const lines = [
    ...(first
      ? [
          html('strong', {}, first.because, first.invariant && ` (invariant ${first.invariant})`),
          html('p', {}, html('code', {}, first.detail), ' at ', link(first.seq, `event ${first.seq}`)),
          html('p', {}, recording?.damage),
          others.length > 0 && html('p', { class: 'soft small' }, ...invariants),
        ]
      : isWorst && entry.message
        ? [html(entry.message.includes('\n') ? 'pre' : 'p', {}, entry.message)]
        : []),
    ...entry.remarks.map((remark) => html('p', { class: 'soft small' }, remark)),
  ];
  return lines.length > 0 && html('section', { class: `card callout stack ${entry.status}` }, ...lines);
}

function footer({ rerun, repeats, runs }: Entry, recording: Recording | undefined): HTMLElement {
  const others = repeats > runs.length ? ['Further repeats with the same verdict. report.json lists them.'] : [];
  const leftOut = [...(recording?.leftOut ?? []), ...others];
  const key = (keys: string[], effect: string) => [...keys.flatMap((one) => [html('kbd', {}, one), ' ']), effect];
  return html(
    'footer',
    { class: 'stack soft small' },
    rerun &&
      html(
        'p',
        { class: 'bar' },
        'Run again:',
        html('code', {}, rerun),
        copyButton('Copy', () => rerun),
      ),
    leftOut.length > 0 && html('p', {}, `Left out of this page: ${leftOut.join(' ')}`),
    recording && html('p', {}, 'Journal: ', html('code', {}, `${recording.journal} ${recording.digest}`)),
    recording &&
      html(
        'p',
        {},
        ...key(['←', '→'], 'previous and next event · '),
        ...key(['v'], 'first violation · '),
        ...key(['c'], 'cause · '),
        ...key(['+', '-'], 'zoom · '),
        ...key(['Esc'], 'all results'),
      ),
  );
}
