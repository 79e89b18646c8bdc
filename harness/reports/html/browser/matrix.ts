import { counted } from '../counted.ts';
import { type Entry, STATUSES } from '../page-data.ts';
import { type Address, linkTo, updateAddress } from './address.ts';
import { badge, choice, fill, html, searchBox } from './elements.ts';
import { filterEntries } from './filter-entries.ts';

const distinct = (entries: Entry[], key: 'suite' | 'title' | 'platform') => [
  ...new Set(entries.map((one) => one[key])),
];

/** The table of contracts and platforms, with its filters. */
export function matrix(entries: Entry[], address: Address): HTMLElement {
  const table = html('table', {});
  const count = html('span', { class: 'soft small grow', role: 'status' });
  const search = searchBox('Filter contracts', 'Contract or platform', address.filter, change);
  const present = STATUSES.filter((status) => entries.some((entry) => entry.status === status));
  const verdicts = { '': 'All verdicts', ...Object.fromEntries(present.map((one) => [one, one])) };
  const only = choice('Verdict', verdicts, address.verdict, change);

  function change() {
    updateAddress({ filter: search.value, verdict: only.value, run: undefined });
    draw();
  }

  function draw() {
    const found = filterEntries(entries, search.value);
    const matching = found.filter(({ status }) => status.startsWith(only.value));
    // A row that has the chosen verdict is shown whole, so that it can be compared with the other platforms.
    const titles = new Set(distinct(matching, 'title'));
    const shown = found.filter(({ title }) => titles.has(title));
    const platforms = distinct(shown, 'platform').sort();
    const head = ['Contract', ...platforms].map((name) => html('th', { scope: 'col' }, name));
    const suites = distinct(shown, 'suite').map((suite) => {
      const members = shown.filter((entry) => entry.suite === suite);
      const heading = html('th', { class: 'suite', scope: 'rowgroup', colspan: head.length }, suite);
      const rows = distinct(members, 'title').map((title) => {
        const results = members.filter((entry) => entry.title === title);
        return row(results, platforms);
      });
      return html('tbody', {}, html('tr', {}, heading), ...rows);
    });
    table.dataset.platforms = `${platforms.length}`;
    fill(table, shown.length > 0 && html('thead', {}, html('tr', {}, ...head)), ...suites);

    const terms = [search.value.trim() && `“${search.value.trim()}”`, only.value].filter(Boolean).join(' and ');
    const total = counted(entries.length, 'result');
    const verb = matching.length === 1 ? 'matches' : 'match';
    fill(count, terms ? `${counted(matching.length)} of ${total} ${verb} ${terms}` : total);
  }

  draw();
  const bar = html('div', { class: 'bar' }, html('h2', {}, 'Contracts and platforms'), count, search, only);
  return html('section', { class: 'card matrix' }, bar, table);
}

function row(results: Entry[], platforms: string[]): HTMLElement {
  const { title, suite, recommended } = results[0] as Entry;
  const level = recommended && html('span', { class: 'soft small' }, ' · recommended');
  const cells = platforms.map((name) => html('td', {}, ...results.filter((one) => one.platform === name).map(cell)));
  return html('tr', {}, html('th', { scope: 'row' }, title.replace(`${suite}/`, ''), level), ...cells);
}

function cell({ id, title, platform, status, aged, message, remarks }: Entry): HTMLElement {
  const attributes = {
    href: linkTo({ run: id }),
    'data-run': id,
    // The style sheet shows this in the cell when the page is too narrow for columns.
    'data-platform': platform,
    'aria-label': `${title} on ${platform}: ${status}${aged ? ', aged' : ''}`,
    title: [message, ...remarks].join('\n').trim() || undefined,
  };
  return html('a', attributes, badge(status), aged && html('span', { class: 'soft small' }, ' aged'));
}
