import type { Event } from '../../../model/event.ts';
import { processOf } from '../../../model/process-name.ts';
import { counted } from '../counted.ts';
import { lastUpTo } from '../last-up-to.ts';
import { button, type Child, copyButton, fill, html } from './elements.ts';
import type { Outline } from './outline.ts';
import { requestView } from './request-view.ts';
import { moment, sentence } from './words.ts';

const MOST_EFFECTS = 5;

export interface EventDetail {
  element: HTMLElement;
  select(event: Event): void;
}

export const headingOf = (event: Event): string =>
  `${processOf(event) ?? event.actor} ${event.request ? 'sent ' : ''}${sentence(event)}`;

/** What is known of one event: the rules that it breaks, the request behind it, and what a request led to. */
export function factsOf(outline: Outline, event: Event, bodyOpen: boolean, onSelect?: (seq: number) => void): Child[] {
  const { seq, time, type, pool } = event;
  const cause = outline.bySeq.get(event.cause ?? 0);
  const effects = outline.events.filter((other) => other.cause === seq && other !== event);
  const sizes = outline.pools.flatMap(({ name, samples, unsized }) => {
    const [, desired, live] = samples[lastUpTo(samples, ([at]) => at, seq)] ?? [];
    if (desired === undefined || (pool && pool !== name)) return [];
    return `${name}: ${unsized ? '' : `${desired} desired, `}${live} live`;
  });
  const senderOf = (request: Event) =>
    outline.who(request) === request.actor ? '' : ` of the ${outline.who(request)}`;
  const related = (text: string, other: Event) =>
    html(
      'p',
      { class: 'bar small' },
      html('span', { class: 'grow' }, text),
      onSelect ? button(`Go to event ${other.seq}`, () => onSelect(other.seq)) : `event ${other.seq}`,
    );
  return [
    html('p', { class: 'soft small' }, [`Event ${seq}`, moment(time), type, ...sizes].join(' · ')),
    ...outline.violations
      .filter((violation) => violation.seq === seq)
      .map(({ because }) => html('p', { class: 'violation small' }, `Breaks: ${because}`)),
    ...effects.slice(0, MOST_EFFECTS).map((effect) => related(`Effect: ${sentence(effect)}`, effect)),
    effects.length > MOST_EFFECTS &&
      html('p', { class: 'soft small' }, `and ${counted(effects.length - MOST_EFFECTS, 'more effect')}`),
    cause &&
      related(`Caused by ${cause.request ? `this request${senderOf(cause)}` : `the step “${sentence(cause)}”`}`, cause),
    ...requestView(event.request ? event : (cause ?? event), outline.events, bodyOpen),
  ];
}

export function createEventDetail(outline: Outline, onSelect: (seq: number) => void): EventDetail {
  const title = html('h2', { class: 'grow', 'aria-live': 'polite' });
  const facts = html('div', { class: 'facts stack', tabindex: -1 });
  const copy = copyButton('Copy link', () => location.href);
  const bar = html('div', { class: 'bar' }, title, copy);
  let bodyOpen = false;

  // The reader's wish to see bodies holds for the next events too. The click comes before the element toggles.
  facts.onclick = ({ target }) => {
    const details = (target as Element).closest('summary')?.parentElement;
    if (details) bodyOpen = !details.hasAttribute('open');
  };

  return {
    element: html('section', { class: 'card detail', 'aria-label': 'Selected event' }, bar, facts),
    select(event) {
      // The button that had the focus is about to be replaced, which would send a keyboard user back to the top.
      const hadFocus = facts.contains(document.activeElement);
      fill(title, headingOf(event));
      fill(facts, ...factsOf(outline, event, bodyOpen, onSelect));
      if (hadFocus) facts.focus({ preventScroll: true });
    },
  };
}
