import { isLabelValue, isQualifiedName } from './server/names.ts';

interface LabelRequirement {
  key: string;
  /** `In`, `NotIn`, `Exists`, `DoesNotExist`, `Gt` or `Lt`. Any other matches nothing. */
  operator: string;
  values?: readonly string[];
}

/** A selector as objects spell it. */
export interface LabelSelector {
  matchLabels?: Record<string, string>;
  matchExpressions?: readonly LabelRequirement[];
}

interface FieldRequirement {
  field: string;
  value: string;
  equal: boolean;
}

export class SelectorError extends Error {}

type Labels = Readonly<Record<string, string>>;

/** An empty selector matches everything, and an absent one nothing. */
export function matchesLabels(selector: LabelSelector | undefined, labels: Labels = {}): boolean {
  if (!selector) return false;
  for (const key in selector.matchLabels) if (labels[key] !== selector.matchLabels[key]) return false;
  return selector.matchExpressions?.every((requirement) => meets(requirement, labels)) ?? true;
}

const INTEGER = /^[+-]?\d+$/;

function meets({ key, operator, values = [] }: LabelRequirement, labels: Labels): boolean {
  const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
  if (value === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
  if (operator === 'In') return values.includes(value);
  if (operator === 'NotIn') return !values.includes(value);
  if (operator === 'Gt') return INTEGER.test(value) && Number(value) > Number(values[0]);
  if (operator === 'Lt') return INTEGER.test(value) && Number(value) < Number(values[0]);
  return operator === 'Exists';
}

/** Reads a `labelSelector` query, such as `tier in (web, db), !draining`. Throws `SelectorError`. */
export function parseLabelSelector(text: string): LabelSelector {
  if (text.trim() === '') return {};
  const terms = [''];
  let inSet = false;
  for (const character of text) {
    if (character === '(' || character === ')') inSet = character === '(';
    if (character === ',' && !inSet) terms.push('');
    else terms[terms.length - 1] += character;
  }
  return { matchExpressions: terms.map((term) => checked(parseTerm(term.trim()), term)) };
}

const COMPARISONS: Record<string, string> = { '=': 'In', '==': 'In', '!=': 'NotIn', '>': 'Gt', '<': 'Lt' };

function parseTerm(term: string): LabelRequirement {
  const [, setKey, word, members = ''] = /^(\S+)\s+(in|notin)\s*\((.*)\)$/s.exec(term) ?? [];
  if (setKey) {
    const values = members.split(',').map((value) => value.trim());
    return { key: setKey, operator: word === 'in' ? 'In' : 'NotIn', values };
  }
  const [, key, sign = '', value = ''] = /^([^!=<>]+)(==|!=|[=<>])(.*)$/s.exec(term) ?? [];
  if (key) return { key: key.trim(), operator: COMPARISONS[sign] ?? sign, values: [value.trim()] };
  if (term.startsWith('!')) return { key: term.slice(1).trim(), operator: 'DoesNotExist' };
  return { key: term, operator: 'Exists' };
}

function checked(requirement: LabelRequirement, term: string): LabelRequirement {
  const { key, operator, values = [] } = requirement;
  const refusal = (cause: string) => new SelectorError(`unable to parse requirement "${term}": ${cause}`);
  if (!isQualifiedName(key)) throw refusal(`"${key}" is not a label key`);
  for (const value of values) {
    if (!isLabelValue(value)) throw refusal(`"${value}" is not a label value`);
    if ((operator === 'Gt' || operator === 'Lt') && !INTEGER.test(value)) throw refusal(`"${value}" is not an integer`);
  }
  return requirement;
}

/** The query form of a selector, as a Scale reports it. */
export function formatLabelSelector({ matchLabels = {}, matchExpressions = [] }: LabelSelector): string {
  const spell = ({ key, operator, values = [] }: LabelRequirement) => {
    if (operator === 'Exists') return key;
    if (operator === 'DoesNotExist') return `!${key}`;
    return `${key} ${operator.toLowerCase()} (${values.toSorted().join(',')})`;
  };
  return [
    ...Object.entries(matchLabels).map(([key, value]) => ({ key, text: `${key}=${value}` })),
    ...matchExpressions.map((requirement) => ({ key: requirement.key, text: spell(requirement) })),
  ]
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ text }) => text)
    .join(',');
}

/** Reads a `fieldSelector` query, such as `spec.nodeName=a,status.phase!=Failed`. Throws `SelectorError`. */
export function parseFieldSelector(text: string): FieldRequirement[] {
  return (text.match(/(?:\\.?|[^\\,])+/gs) ?? []).map((term) => {
    const [, field, sign, value = ''] = /^(.*?)(!=|==|=)(.*)$/s.exec(term) ?? [];
    if (field === undefined) throw new SelectorError(`invalid selector: '${text}'; can't understand '${term}'`);
    if (!/^(?:\\[\\,=]|[^\\=])*$/.test(value)) {
      throw new SelectorError(
        `invalid field selector: '${value}' must escape \\ , and = with a backslash, and no more`,
      );
    }
    return { field, value: value.replace(/\\(.)/g, '$1'), equal: sign !== '!=' };
  });
}
