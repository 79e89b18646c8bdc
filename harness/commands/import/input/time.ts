import { type Located, problemIn, textAt } from './record.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const CLOCK = /(?:T|,?\s+(?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*([AP]M)?/i;
const ZONE = /^\(?(?:Z|UTC|GMT)?(?:([+-])(\d\d?):?(\d\d)?)?\)?(?: UTC)?$/i;

/**
 * The time at a path, in milliseconds since 1970. A time without a zone is in UTC, as AWS and Kubernetes record it.
 * `Date.parse` would not do, because it reads such a time in the local zone and guesses at 01/02/2024.
 */
export function timeAt(record: Located, path: string): number | undefined {
  const text = textAt(record.data, path)?.trim();
  if (text === undefined) return undefined;
  const refuse = (cause: string) =>
    problemIn(record, `${path} is "${text}", ${cause}. Write times as in 2024-01-31T09:30:00Z.`);
  if (/^\d{10}(\.\d+)?$/.test(text)) return Math.round(Number(text) * 1000);
  if (/^\d{13}$/.test(text)) return Number(text);

  const clock = CLOCK.exec(text);
  if (!clock) throw refuse('which has no time of day');
  const zone = ZONE.exec(text.slice(clock.index + clock[0].length).trim());
  if (!zone) throw refuse('whose time zone is neither UTC nor an offset from it');
  const [day, other] = readingsOf(text.slice(0, clock.index));
  if (day === undefined) throw refuse('which is not a date');
  if (other !== undefined) throw refuse('in which either number could be the month');

  const [, hour, minute, second = 0, fraction = 0, half] = clock;
  if (Number(hour) > 23 || Number(minute) > 59 || Number(second) > 60) throw refuse('which is not a time of day');
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const offset = (zone[1] === '-' ? -1 : 1) * (Number(zone[2] ?? 0) * 60 + Number(zone[3] ?? 0));
  const millis = Number(`${fraction}`.padEnd(3, '0').slice(0, 3));
  return day + ((hours * 60 + Number(minute) - offset) * 60 + Number(second)) * 1000 + millis;
}

/** The start of every day that a date could mean. */
function readingsOf(date: string): number[] {
  const named = MONTHS.findIndex((month) => date.toLowerCase().includes(month)) + 1;
  const numbers = (date.match(/\d+/g) ?? []).map(Number);
  const [a = 0, b = 0, c = 0] = numbers;
  if (numbers.length !== (named ? 2 : 3)) return [];
  if (named) return a > 31 ? dayOf(a, named, b) : dayOf(b, named, a);
  return a > 31 ? dayOf(a, b, c) : [...new Set([...dayOf(c, a, b), ...dayOf(c, b, a)])];
}

function dayOf(year: number, month: number, day: number): number[] {
  const start = new Date(Date.UTC(year, month - 1, day));
  return year >= 1970 && start.getUTCMonth() === month - 1 && start.getUTCDate() === day ? [start.getTime()] : [];
}
