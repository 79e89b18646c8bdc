import type { Entry, Page, Status } from '../page-data.ts';
import { linkTo } from './address.ts';
import { badge, type Child, choice, fill, html, themeButton } from './elements.ts';

const STATUSES: Status[] = ['fail', 'error', 'flaky', 'inconclusive', 'known', 'pass', 'unsupported'];
const MOST_FINDINGS = 5;

const distinct = (entries: Entry[], key: 'suite' | 'title' | 'platform') => [
  ...new Set(entries.map((one) => one[key])),
];

/** Built once, so that its filter outlives a visit to a run. `unknown` is a run that a link names in vain. */
export function overview(page: Page): (unknown?: string) => Child[] {
  const { outcome, tone, tally, setting, problems, entries } = page;
  const callout = (title: string, text: string) =>
    html('section', { class: 'card callout inconclusive' }, html('strong', {}, title), html('p', {}, text));
  const parts = [
    html('nav', { class: 'bar' }, html('span', { class: 'soft grow' }, 'scalesafe report'), themeButton()),
    html(
      'header',
      { class: 'stack' },
      html('h1', { class: `outcome ${tone}` }, outcome),
      html('p', {}, html('strong', {}, tally), html('span', { class: 'soft' }, ` · ${setting.join(' · ')}`)),
      meter(entries),
    ),
    ...problems.map(({ title, text }) => callout(title, text)),
    findings(entries.filter(({ breaksBuild }) => breaksBuild)),
    entries.length > 0 && results(entries),
  ];
  return (unknown) => [
    unknown !== undefined && callout('No such run', `This report does not hold ${unknown}.`),
    ...parts,
  ];
}

function meter(entries: Entry[]): HTMLElement {
  const parts = STATUSES.map((status) => {
    const count = entries.filter((entry) => entry.status === status).length;
    const part = html('span', { class: status, title: `${count} ${status}` });
    part.style.flexGrow = `${count}`;
    return count > 0 && part;
  });
  return html('div', { class: 'meter', 'aria-hidden': true }, ...parts);
}

function findings(entries: Entry[]): Child {
  const rows = entries.slice(0, MOST_FINDINGS).map(({ id, status, title, platform, message }) => {
    const link = html('a', { href: linkTo({ run: id }) }, `${title} on ${platform}`);
    const reason = html('p', { class: 'soft small' }, message.split('\n')[0]);
    return html('div', { class: 'finding stack' }, html('p', { class: 'bar' }, badge(status), link), reason);
  });
  const more = entries.length - rows.length;
  return (
    rows.length > 0 &&
    html(
      'section',
      { class: 'card' },
      html('div', { class: 'bar' }, html('h2', {}, 'Needs attention')),
      ...rows,
      more > 0 && html('p', { class: 'finding soft' }, `${more} more are in the table.`),
    )
  );
}

function results(entries: Entry[]): HTMLElement {
  const platforms = distinct(entries, 'platform').sort();
  const table = html('table', {});
  const search = html('input', { type: 'search', placeholder: 'Filter contracts', 'aria-label': 'Filter contracts' });
  const present = STATUSES.filter((status) => entries.some((entry) => entry.status === status));
  const only = choice('Verdict', { '': 'All verdicts', ...Object.fromEntries(present.map((one) => [one, one])) }, draw);

  function draw() {
    const words = search.value.toLowerCase().trim();
    const matches = ({ title, status }: Entry) => title.toLowerCase().includes(words) && status.startsWith(only.value);
    const titles = new Set(distinct(entries.filter(matches), 'title'));
    const shown = entries.filter(({ title }) => titles.has(title));
    const head = ['Contract', ...platforms].map((name) => html('th', { scope: 'col' }, name));
    const suites = distinct(shown, 'suite').map((suite) => {
      const members = shown.filter((entry) => entry.suite === suite);
      const heading = html('th', { class: 'suite', scope: 'rowgroup', colspan: head.length }, suite);
      const rows = distinct(members, 'title').map((title) => row(members.filter((entry) => entry.title === title)));
      return html('tbody', {}, html('tr', {}, heading), ...rows);
    });
    fill(table, html('thead', {}, html('tr', {}, ...head)), ...suites);
  }

  function row(members: Entry[]) {
    const { title, suite, recommended } = members[0] as Entry;
    const level = recommended && html('span', { class: 'soft small' }, ' · recommended');
    const cells = platforms.map((name) => html('td', {}, ...members.filter((one) => one.platform === name).map(cell)));
    return html('tr', {}, html('th', { scope: 'row' }, title.replace(`${suite}/`, ''), level), ...cells);
  }

  search.oninput = draw;
  draw();
  const bar = html('div', { class: 'bar' }, html('h2', { class: 'grow' }, 'Contracts and platforms'), search, only);
  return html('section', { class: 'card' }, bar, html('div', { class: 'wide' }, table));
}

function cell({ id, title, platform, status, aged, message, remarks }: Entry): HTMLElement {
  const attributes = {
    href: linkTo({ run: id }),
    'data-run': id,
    'aria-label': `${title} on ${platform}: ${status}${aged ? ', aged' : ''}`,
    title: [message, ...remarks].join('\n').trim() || undefined,
  };
  return html('a', attributes, badge(status), aged && html('span', { class: 'soft small' }, ' aged'));
}
