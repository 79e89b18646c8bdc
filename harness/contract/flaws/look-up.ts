import { EVENT_TYPES, type EventType, FLEET_EVENTS, isController } from '../../model/event.ts';
import { type EventFields, type FieldType, NARROW_FIELDS, SUBJECTS, type Term } from '../../model/event-fields.ts';
import { EVENT_VARIABLES, TYPES, VARIABLES } from '../../model/vocabulary.ts';
import { whatIsAllowed } from '../../system/files/did-you-mean.ts';
import type { Possible } from './possible.ts';
import { bool, exactly, listOfShapes, MISSING, range, type Shape, UNKNOWN } from './shape.ts';

/** The moment at which an expression is evaluated: what can occur in the run, and the event at hand, if any. */
export interface Moment {
  possible: Possible;
  event?: EventFields & { type: EventType };
}

export interface Found {
  shape: Shape;
  mistake?: string;
}

export function lookUpVariable(name: string, { possible, event }: Moment): Found {
  const subject = SUBJECTS.find((one) => one === name);
  if (subject && event && !event.subjects?.includes(subject)) {
    const others = event.subjects?.length ? ` It has: ${event.subjects.join(', ')}.` : '';
    const fields = Object.keys(event.after ?? {}).map((field) => `event.after.${field}`);
    const mistake =
      event.creates === subject
        ? `just before ${event.type} there is no ${subject} yet, so \`${subject}\` is blank. Use one of: ${fields.join(', ')}.`
        : `${event.type} has no \`${subject}\`.${others}`;
    return { shape: MISSING, mistake };
  }
  const [type = ''] = VARIABLES[name] ?? EVENT_VARIABLES[name] ?? [];
  const [, valueType] = /^map<string, (\w+)>$/.exec(type) ?? [];
  if (!valueType) return { shape: shapeOfCelType(type) };
  const words = possible.terms[valueType.toLowerCase() as Term];
  const isEmpty = words.known.length === 0 && !words.incomplete;
  const keys = isEmpty ? { items: [], why: `this contract has no ${words.noun}` } : {};
  return { shape: { kind: 'map', item: { kind: 'text', words }, value: shapeOfCelType(valueType), ...keys } };
}

export function lookUpField(owner: Shape, field: string, moment: Moment): Found {
  const { possible, event } = moment;
  if (owner.kind === 'missing') return { shape: MISSING };
  if (owner.kind === 'map') return { shape: owner.value };
  if (owner.kind === 'event fields' && event) {
    const fields = event[owner.side] ?? {};
    if (Object.hasOwn(fields, field)) return { shape: shapeOfField(fields[field] as FieldType, possible) };
    const hint = whatIsAllowed(field, Object.keys(fields)) || ' It has none.';
    return { shape: MISSING, mistake: `${event.type} has no field "${field}" in \`event.${owner.side}\`.${hint}` };
  }
  if (owner.kind !== 'object') return { shape: UNKNOWN };
  if (owner.type === 'Event') return event ? lookUpInEvent(field, event.type, possible) : { shape: UNKNOWN };
  const fields = TYPES[owner.type]?.fields ?? {};
  if (!Object.hasOwn(fields, field))
    return {
      shape: MISSING,
      mistake: `a ${owner.type} has no "${field}".${whatIsAllowed(field, Object.keys(fields))}`,
    };
  const missing = possible.whyMissing(`${owner.type}.${field}`);
  if (missing) return { shape: MISSING, mistake: `a ${owner.type} has no "${field}" here: ${missing}.` };
  const narrow = NARROW_FIELDS[owner.type]?.[field];
  const shape = narrow ? shapeOfField(narrow, possible) : shapeOfCelType(`${fields[field]?.[0]}`);
  const why = possible.whyEmpty(`${owner.type}.${field}`);
  if (!why) return { shape };
  if (shape.kind === 'list') return { shape: { ...shape, items: [], why } };
  return { shape: { ...(shape.kind === 'bool' ? bool(false) : exactly(0)), why } };
}

function lookUpInEvent(field: string, type: EventType, { terms }: Possible): Found {
  if (field === 'before' || field === 'after') return { shape: { kind: 'event fields', side: field } };
  if (field === 'type') {
    const whyAbsent = (other: string) => (other === type ? undefined : `the event is a ${type}`);
    return { shape: { kind: 'text', words: { noun: 'type of event', known: EVENT_TYPES, fixed: true, whyAbsent } } };
  }
  if (field === 'names') {
    if (type === 'request') return { shape: { kind: 'list', item: { kind: 'text', words: terms.request } } };
    return { shape: listOfShapes([]), mistake: `${type} has no \`event.names\`. Only a request has names.` };
  }
  const whyAbsent = (party: string) =>
    canCause(party, type) ? terms.party.whyAbsent?.(party) : `${type} is never caused by "${party}"`;
  return { shape: { kind: 'text', words: { ...terms.party, whyAbsent } } };
}

function canCause(party: string, type: EventType): boolean {
  if (type === 'request' || type === 'operation.started') return isController(party);
  if (type === 'operation.ended') return party === 'platform';
  if (type === 'note' || type === 'time.advanced') return party === 'scenario' || party === 'platform';
  return type in FLEET_EVENTS && type !== 'pod.removed' ? party !== '' : party === 'scenario';
}

function shapeOfField(type: FieldType, possible: Possible): Shape {
  if (typeof type !== 'string') return { kind: 'list', item: shapeOfField(type[0], possible) };
  if (type === 'bool') return bool();
  if (type === 'int' || type === 'count') return range(type === 'count' ? 0 : undefined);
  return type === 'text' ? { kind: 'text' } : { kind: 'text', words: possible.terms[type] };
}

function shapeOfCelType(type: string): Shape {
  const [, item] = /^list<(\w+)>$/.exec(type) ?? [];
  if (item) return { kind: 'list', item: shapeOfCelType(item) };
  if (type === 'bool') return bool();
  if (type === 'int' || type === 'double') return range(0, undefined, type === 'int');
  if (type === 'string') return { kind: 'text' };
  return Object.hasOwn(TYPES, type) ? { kind: 'object', type } : UNKNOWN;
}
