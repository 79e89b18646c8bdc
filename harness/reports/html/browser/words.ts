import type { Event } from '../../../model/event.ts';
import { tell } from '../../tell.ts';
import { isRefused } from '../page-data.ts';

/** As in `+4.469s` or `+5m 00.025s`. */
export function moment(ms: number, digits = 3): string {
  const rounded = Math.round(ms / 10 ** (3 - digits)) * 10 ** (3 - digits);
  const [hours, minutes] = [Math.floor(rounded / 3_600_000), Math.floor(rounded / 60_000) % 60];
  const seconds = ((rounded % 60_000) / 1000).toFixed(digits);
  if (rounded < 60_000) return `+${seconds}s`;
  return `+${hours > 0 ? `${hours}h ${minutes < 10 ? '0' : ''}` : ''}${minutes}m ${rounded % 60_000 < 10_000 ? '0' : ''}${seconds}s`;
}

/** As in `4m 30s`. */
export function span(ms: number): string {
  if (ms < 10_000) return `${Number((ms / 1000).toFixed(1))}s`;
  const seconds = Math.round(ms / 1000);
  const parts = [`${Math.floor(seconds / 3600)}h`, `${Math.floor(seconds / 60) % 60}m`, `${seconds % 60}s`];
  return parts.filter((part) => !part.startsWith('0')).join(' ');
}

/** Cuts from the middle, because generated names differ at their end, and a sentence has its numbers there. */
export function clip(text: string, most: number): string {
  const tail = Math.floor((most - 1) / 2);
  return text.length > most ? `${text.slice(0, most - 1 - tail)}…${text.slice(-tail)}` : text;
}

export function sentence(event: Event): string {
  const ms = event.type === 'time.advanced' ? Number(event.after?.ms) : Number.NaN;
  if (ms >= 0) return event.after?.aged ? `aged the world by ${span(ms)}` : `let ${span(ms)} pass`;
  // A journal keeps the text of its steps, and early ones had this plural wrong.
  return tell(event)
    .replaceAll(' -> ', ' → ')
    .replace(/ 1 loops$/, ' 1 loop');
}

/** A few words to stand beside a mark. */
export function caption(event: Event): string {
  const { type, before, after, machine } = event;
  if (type === 'pool.resized') return `${before?.desired} → ${after?.desired}`;
  if (type === 'set.resized') return `${clip(`${event.set}`, 24)}: ${before?.desired} → ${after?.desired}`;
  if (type.startsWith('pod.') && event.pod) return `${type.slice(4)} ${clip(`${event.pod}`, 24)}`;
  if (type === 'machine.deleting') return `deleting ${clip(`${machine}`, 24)}`;
  return clip(
    sentence(event)
      .replace(/ (machine|the Node of) /, ' ')
      .replace(/\s+/g, ' '),
    44,
  );
}

/** Events of a type that is not listed get a weight of 3, so that a new kind of change is never overlooked. */
const WEIGHTS: [weight: number, types: RegExp][] = [
  [6, /^pool\.(resized|delet\w+|gone)$/],
  [5, /^(machine\.deleting|set\.resized)$/],
  [4, /^(machine\.(marked|created|preserved|released)|pod\.(killed|deleted))$/],
  [
    1,
    /^(note|(run|time|process|fault)\.\w+|\w+\.(created|gone)|node\.registered|pod\.(bound|stopped|removed)|budget\.changed)$/,
  ],
];
const weights = new Map<string, number>();

/** How much an event matters to the story: 0 is routine, and 3 or more earns a caption where there is room. */
export function weightOf(event: Event): number {
  const { type, request, after, text } = event;
  if (request) return isRefused(event) ? 3 : 0;
  if (type === 'step') return after?.step === 'await' ? 1 : 4;
  if (type === 'fault.fired') return text?.startsWith('held back') ? 1 : 3;
  if (!weights.has(type)) weights.set(type, WEIGHTS.find(([, types]) => types.test(type))?.[0] ?? 3);
  return weights.get(type) as number;
}
