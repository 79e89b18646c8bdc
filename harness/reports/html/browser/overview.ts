import { counted } from '../counted.ts';
import { type Entry, type Page, STATUSES } from '../page-data.ts';
import { type Address, linkTo } from './address.ts';
import { badge, type Child, html, themeButton, warning } from './elements.ts';
import { matrix } from './matrix.ts';

const MOST_FINDINGS = 5;

/** The first page: the outcome, what needs attention, and the matrix. */
export function overview(page: Page, address: Address): Child[] {
  const { outcome, tone, tally, setting, problems, warnings, entries } = page;
  const callout = (title: string, text: string) =>
    html('section', { class: 'card callout inconclusive' }, html('strong', {}, title), html('p', {}, text));
  return [
    !!address.run && warning(`No such run: this report does not hold ${address.run}.`),
    html('nav', { class: 'bar' }, html('span', { class: 'soft grow' }, 'scalesafe report'), themeButton()),
    html(
      'header',
      { class: 'stack' },
      html('h1', { class: `outcome ${tone}` }, outcome),
      html('p', {}, html('strong', {}, tally), html('span', { class: 'soft' }, ` · ${setting.join(' · ')}`)),
      meter(entries),
    ),
    ...problems.map(({ title, text }) => callout(title, text)),
    ...warnings.map((text) => warning(text)),
    findings(entries.filter(({ breaksBuild }) => breaksBuild)),
    entries.length > 0 && matrix(entries, address),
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
      more > 0 && html('p', { class: 'finding soft' }, `The table has ${counted(more, 'more result')} like these.`),
    )
  );
}
