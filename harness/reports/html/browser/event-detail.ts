import type { Event } from '../../../model/event.ts';
import type { Recording } from '../page-data.ts';
import { lastUpTo } from './axis.ts';
import { button, type Child, copyButton, fill, html } from './elements.ts';
import { moment, sentence } from './words.ts';

const LOG_LINES_AROUND = 150;
/** Lines this fresh are highlighted: they are likely to be about the event. */
const JUST_BEFORE_MS = 100;

export interface EventDetail {
  element: HTMLElement;
  select(event: Event): void;
}

/** One event: what it was, the request behind it, and what the controller was saying at that moment. */
export function createEventDetail(
  recording: Recording,
  bySeq: Map<number, Event>,
  onSelect: (seq: number) => void,
): EventDetail {
  const title = html('h2', { class: 'grow', 'aria-live': 'polite' });
  const facts = html('div', { class: 'facts stack', tabindex: 0 });
  const log = html('div', { class: 'log', tabindex: 0, role: 'region', 'aria-label': 'Controller log' });
  const element = html(
    'section',
    { class: 'card', 'aria-label': 'Selected event' },
    html(
      'div',
      { class: 'bar' },
      title,
      copyButton('Copy link', () => location.href),
    ),
    facts,
    html('h3', { class: 'log-title' }, 'Controller log'),
    log,
  );
  let bodyOpen = false;

  function requestOf({ request }: Event): Child[] {
    if (!request) return [];
    const { method, path, status, summary, body } = request;
    const action = summary.includes(' ') ? '' : ` (${summary})`;
    const details = html(
      'details',
      { open: bodyOpen ? '' : undefined },
      html('summary', { class: 'soft small' }, 'Body'),
    );
    details.ontoggle = () => {
      bodyOpen = details.open;
    };
    if (body) details.append(html('pre', {}, readable(body)));
    return [html('pre', {}, `${status ?? 'dropped'} ← ${method} ${path}${action}`), !!body && details];
  }

  function select(event: Event) {
    const { seq, time, role, actor } = event;
    const cause = bySeq.get(event.cause ?? 0);
    const broken = recording.violations.filter((violation) => violation.seq === seq);
    const sizes = recording.pools.flatMap(({ name, samples }) => {
      const [, desired, live] = samples[lastUpTo(samples, ([at]) => at, seq)] ?? [];
      return desired === undefined ? [] : `${name}: ${desired} desired, ${live} live`;
    });
    fill(title, `${role ?? actor} ${event.request ? 'sent ' : ''}${sentence(event)}`);
    fill(
      facts,
      html('p', { class: 'soft small' }, [`Event ${seq}`, moment(time), event.type, ...sizes].join(' · ')),
      ...broken.map(({ because }) => html('p', { class: 'violation small' }, `Breaks: ${because}`)),
      cause &&
        html(
          'p',
          { class: 'bar small' },
          html(
            'span',
            { class: 'grow' },
            `Caused by ${cause.request ? 'this request' : `the step “${sentence(cause)}”`}`,
          ),
          button(`Go to event ${cause.seq}`, () => onSelect(cause.seq)),
        ),
      ...requestOf(event.request ? event : (cause ?? event)),
    );
    showLog(log, recording.log, event, broken.length > 0 ? 'violation' : actor);
  }

  return { element, select };
}

function showLog(pane: HTMLElement, log: Recording['log'], { seq, time }: Event, tone: string) {
  if (log.length === 0) return void fill(pane, html('p', { class: 'soft' }, 'No lines.'));
  const next = lastUpTo(log, ([at]) => at, time) + 1;
  const twoRoles = new Set(log.map(([, role]) => role || log[0]?.[1])).size > 1;
  const line = ([at, role, text]: Recording['log'][number]) =>
    html(
      'p',
      { class: at > time ? 'later' : at >= time - JUST_BEFORE_MS ? 'just' : undefined },
      html('time', {}, moment(at).padStart(moment(log.at(-1)?.[0] ?? 0).length)),
      html('span', {}, twoRoles ? `${role} ${text}` : text),
    );
  const now = html('p', { class: `now ${tone}` }, `${moment(time)}, event ${seq}`);
  const [before, after] = [
    log.slice(Math.max(0, next - LOG_LINES_AROUND), next),
    log.slice(next, next + LOG_LINES_AROUND),
  ];
  fill(pane, ...before.map(line), now, ...after.map(line));
  pane.scrollTop = now.offsetTop - pane.clientHeight * 0.6;
}

/** A journal cuts a long body, which is then no longer JSON. */
function readable(body: string): string {
  try {
    return JSON.stringify(JSON.parse(body), null, 2);
  } catch {
    return /^[\w.]+=\S*$/.test(body) ? [...new URLSearchParams(body)].map((pair) => pair.join(' = ')).join('\n') : body;
  }
}
