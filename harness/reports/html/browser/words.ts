import type { Event } from '../../../model/event.ts';
import { tell } from '../../tell.ts';
import { isRead } from '../page-data.ts';

/** As in `+4.469s` or `+5m 00.025s`. */
export function moment(ms: number, digits = 3): string {
  const rounded = Math.round(ms / 10 ** (3 - digits)) * 10 ** (3 - digits);
  const [hours, minutes] = [Math.floor(rounded / 3_600_000), Math.floor(rounded / 60_000) % 60];
  const seconds = ((rounded % 60_000) / 1000).toFixed(digits);
  if (rounded < 60_000) return `+${seconds}s`;
  return `+${hours > 0 ? `${hours}h ` : ''}${minutes}m ${rounded % 60_000 < 10_000 ? '0' : ''}${seconds}s`;
}

/** As in `4m 30s`. */
export function span(ms: number): string {
  if (ms < 10_000) return `${Number((ms / 1000).toFixed(1))}s`;
  const seconds = Math.round(ms / 1000);
  const parts = [`${Math.floor(seconds / 3600)}h`, `${Math.floor(seconds / 60) % 60}m`, `${seconds % 60}s`];
  return parts.filter((part) => !part.startsWith('0')).join(' ');
}

export const clip = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

export const sentence = (event: Event): string => tell(event).replaceAll(' -> ', ' → ');

/** A few words to stand beside a mark. */
export function caption(event: Event): string {
  const { type, before, after, machine } = event;
  if (type === 'pool.resized') return `${before?.desired} → ${after?.desired}`;
  if (type === 'set.resized') return `${clip(`${event.set}`, 24)}: ${before?.desired} → ${after?.desired}`;
  if (type.startsWith('pod.')) return `${type.slice(4)} ${clip(`${event.pod}`, 24)}`;
  if (type === 'machine.deleting') return `deleting ${clip(`${machine}`, 24)}`;
  return clip(
    sentence(event)
      .replace(/ (machine|the Node of) /, ' ')
      .replace(/\s+/g, ' '),
    44,
  );
}

const isRefused = ({ request }: Event): boolean => request !== undefined && (request.status ?? 500) >= 400;

/** How much an event matters to the story: 0 is routine, and 3 or more earns a caption where there is room. */
export function weightOf(event: Event): number {
  const { type, request, after } = event;
  if (request) return isRefused(event) && !(isRead(event) && request.status === 404) ? 3 : 0;
  if (type === 'pool.resized') return 6;
  if (type === 'step') return after?.step === 'await' ? 1 : 4;
  if (['machine.deleting', 'set.resized'].includes(type)) return 5;
  if (['machine.marked', 'machine.created', 'machine.preserved', 'machine.released', 'pod.killed'].includes(type))
    return 4;
  if (['node.changed', 'pod.evicted', 'machine.unmarked', 'machine.changed', 'pool.changed'].includes(type)) return 3;
  return type === 'fault.fired' && !event.text?.startsWith('held back') ? 3 : 1;
}
