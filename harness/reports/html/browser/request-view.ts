import type { Event } from '../../../model/event.ts';
import { counted } from '../counted.ts';
import { isRefused } from '../page-data.ts';
import { type Child, html } from './elements.ts';

type Request = NonNullable<Event['request']>;
type Changes = NonNullable<Request['changes']>;

const MOST_CHANGES = 20;
/** The API server changes these at every write. */
const BOOKKEEPING = /^metadata\.(resourceVersion|generation|managedFields)\b/;

/** A request: its first line, the fields that it changed, and its body. */
export function requestView(event: Event, events: Event[], bodyOpen: boolean): Child[] {
  if (!event.request) return [];
  const { method, path, status, summary, body = '' } = event.request;
  const action = summary.includes(' ') ? '' : ` (${summary})`;
  const changed = changesOf(event, event.request, events);
  const text = readable(body);
  const cut = body.startsWith('{') && parse(body) === undefined;
  const size = cut ? `its first ${counted(body.length)} characters` : counted(text.split('\n').length, 'line');
  return [
    html('pre', {}, `${status ?? 'dropped'} ← ${method} ${path}${action}`),
    changed && html('h3', {}, changed.title),
    changed && changeList(changed.changes, changed.more),
    // Without a list of changes, the body is the only account of what was asked for.
    body !== '' &&
      html(
        'details',
        { open: bodyOpen || !changed ? '' : undefined },
        html('summary', { class: 'soft small' }, `Body, ${size}`),
        html('pre', {}, text),
      ),
  ];
}

function changeList(changes: Changes, more: number): HTMLElement {
  const items = changes.map(({ path, before, after }) =>
    html(
      'li',
      {},
      `${path}: `,
      before === undefined ? html('i', {}, 'unset') : html('del', {}, before),
      ' → ',
      after === undefined ? html('i', {}, 'removed') : html('ins', {}, after),
    ),
  );
  const rest = more > 0 ? `and ${counted(more, 'more field')}` : items.length === 0 && 'No field.';
  return html('ul', { class: 'changes' }, ...items, rest && html('li', { class: 'soft' }, rest));
}

/** A journal from 0.1.0 records no changes. There, a PUT is compared with the one before it to the same object. */
function changesOf(event: Event, { changes, moreChanges = 0, method, path, body }: Request, events: Event[]) {
  if (changes) return { title: 'What it changed', changes, more: moreChanges };
  if (method !== 'PUT') return undefined;
  const earlier = events.findLast(
    (other) =>
      other.seq < event.seq && other.request?.method === 'PUT' && other.request.path === path && !isRefused(other),
  );
  const [old, fresh] = [parse(earlier?.request?.body), parse(body)];
  if (old === undefined || fresh === undefined) return undefined;
  const [before, after] = [new Map(leavesOf(old)), new Map(leavesOf(fresh))];
  const differing = [...new Set([...after.keys(), ...before.keys()])]
    .filter((field) => before.get(field) !== after.get(field) && !BOOKKEEPING.test(field))
    .sort((a, b) => Number(b.startsWith('spec')) - Number(a.startsWith('spec')))
    .map((field) => ({ path: field, before: before.get(field), after: after.get(field) }));
  return {
    title: `How it differs from the PUT at event ${earlier?.seq}`,
    changes: differing.slice(0, MOST_CHANGES),
    more: differing.length - MOST_CHANGES,
  };
}

function leavesOf(value: unknown, path = ''): [path: string, json: string][] {
  if (typeof value !== 'object' || value === null) return [[path, JSON.stringify(value)]];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (Array.isArray(value)) return leavesOf(inner, `${path}[${key}]`);
    return leavesOf(inner, /^\w+$/.test(key) ? `${path}${path && '.'}${key}` : `${path}[${JSON.stringify(key)}]`);
  });
}

function parse(body = ''): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

function readable(body: string): string {
  if (/^[[{]/.test(body)) return indented(body);
  return /^[\w.]+=\S*$/.test(body) ? [...new URLSearchParams(body)].map((pair) => pair.join(' = ')).join('\n') : body;
}

/** Indents JSON without parsing it, because a journal cuts a long body, which then no longer parses. */
function indented(json: string): string {
  let depth = 0;
  const newLine = () => `\n${'  '.repeat(Math.max(0, Math.min(depth, 20)))}`;
  return json.replace(/"(?:[^"\\]|\\.)*"?|\{\}|\[\]|[{}[\],:]|\s+/g, (token) => {
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') depth--;
    if (token === '{' || token === '[' || token === ',') return token + newLine();
    if (token === '}' || token === ']') return newLine() + token;
    return token === ':' ? ': ' : token.trim();
  });
}
