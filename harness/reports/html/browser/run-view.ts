import { counted } from '../counted.ts';
import type { Account, Entry, Packed, Page, Recording, Run } from '../page-data.ts';
import { type Address, linkTo } from './address.ts';
import { badge, type Child, copyButton, fill, html, isTyping, themeButton, warning } from './elements.ts';
import { createInspector } from './inspector.ts';
import { testedList } from './tested-list.ts';

export interface RunView {
  page: Page;
  entry: Entry;
  run: Run | undefined;
  packed: Packed | undefined;
  address: Address;
  /** The address of the matrix, with the filter that the reader left it with. */
  back: string;
  /** Aborts when the reader leaves. */
  signal: AbortSignal;
}

export function showRun(main: HTMLElement, { page, entry, run, packed, address, back, signal }: RunView): void {
  const recording = packed && 'events' in packed ? packed : undefined;
  const account = run?.account ?? entry;
  const { status } = account;
  const repeats = entry.runs.length + entry.furtherRepeats;
  const here = { run: entry.id, seed: entry.runs.length > 1 ? `${run?.seed}` : undefined };
  const setting = [
    entry.controller,
    run && `seed ${run.seed}`,
    recording?.clock,
    run && (repeats > 1 ? `${repeats} repeats in ${entry.duration}` : `ran in ${entry.duration}`),
    entry.recommended && 'recommended',
  ];
  const [first] = recording?.violations ?? [];
  const heading = [
    `${status.toUpperCase()} ${entry.title} on ${entry.platform}`,
    ...(first ? [`${first.because} ${recording?.damage}`, first.detail] : [`${recording?.summary}`]),
    [entry.controller, `seed ${run?.seed}`, account.aged && 'aged'].filter(Boolean).join(' · '),
  ];
  const inspector = recording?.events[0] && createInspector(recording, heading, address.event, signal);
  const allResults = html('a', { href: back }, '← All results');
  const linkToEvent = (seq: number, text: string) => {
    const link = html('a', { href: linkTo({ ...here, event: `${seq}` }) }, text);
    // The address may name this event already, and then following the link would do nothing.
    link.onclick = (click) => {
      if (click.ctrlKey || click.metaKey || click.shiftKey) return;
      click.preventDefault();
      inspector?.goTo(seq);
    };
    return link;
  };
  const otherSeed = address.seed && address.seed !== `${run?.seed}`;
  const warnings = [
    otherSeed &&
      `The link names seed ${address.seed}, which this page does not hold.${run ? ` Seed ${run.seed} is shown instead.` : ''}`,
    inspector?.warning,
    address.event && !inspector && `The link names event ${address.event}, but this page has no timeline of the run.`,
  ].flatMap((text) => (text ? warning(text) : []));
  fill(
    main,
    html(
      'nav',
      { class: 'bar' },
      html('span', { class: 'soft grow' }, allResults, ` · ${page.tally}`),
      copyButton('Copy as Markdown', () => account.markdown),
      themeButton(),
    ),
    ...warnings,
    html(
      'header',
      { class: 'stack' },
      html(
        'div',
        { class: 'bar' },
        badge(status, 'large'),
        html('h1', { tabindex: -1 }, entry.title, html('span', { class: 'soft' }, ` on ${entry.platform}`)),
      ),
      html(
        'p',
        {},
        recording && `${recording.summary} `,
        html('span', { class: 'soft' }, setting.filter(Boolean).join(' · ')),
      ),
      entry.runs.length > 1 && otherRuns(entry, run),
    ),
    finding(account, recording, linkToEvent),
    packed && 'missing' in packed && warning(`No timeline: ${packed.missing}`),
    ...(inspector?.elements ?? []),
    testedList(account.tested),
    footer(account.rerun, entry.furtherRepeats, recording),
  );
  // The link that was followed is gone, so the focus needs a new place.
  main.querySelector('h1')?.focus({ preventScroll: true });
  scrollTo(0, 0);
  inspector?.start();
  if (warnings.length > 0) scrollTo(0, 0);
  const leave = (press: KeyboardEvent) => press.key === 'Escape' && !isTyping(press) && allResults.click();
  addEventListener('keydown', leave, { signal });
}

function otherRuns({ id, runs }: Entry, shown: Run | undefined): HTMLElement {
  const links = runs.map(({ seed, verdict }) =>
    html(
      'a',
      { href: linkTo({ run: id, seed: `${seed}` }), 'aria-current': seed === shown?.seed },
      badge(verdict),
      ` seed ${seed}`,
    ),
  );
  return html('p', { class: 'bar small' }, 'Compare:', ...links);
}

function finding(
  account: Account,
  recording: Recording | undefined,
  link: (seq: number, text: string) => Child,
): Child {
  const [first, ...others] = recording?.violations ?? [];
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
      : account.message
        ? [html(account.message.includes('\n') ? 'pre' : 'p', {}, account.message)]
        : []),
    ...account.remarks.map((remark) => html('p', { class: 'soft small' }, remark)),
  ];
  return lines.length > 0 && html('section', { class: `card callout stack ${account.status}` }, ...lines);
}

function footer(rerun: string | undefined, furtherRepeats: number, recording: Recording | undefined): HTMLElement {
  const others =
    furtherRepeats > 0
      ? [`${counted(furtherRepeats, 'further repeat')} with a verdict shown here: see report.json.`]
      : [];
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
        { class: 'screen' },
        ...key(['←', '→'], 'previous and next event · '),
        ...key(['v'], 'first violation · '),
        ...key(['c'], 'cause · '),
        ...key(['+', '-'], 'zoom · '),
        ...key(['Esc'], 'all results'),
      ),
  );
}
