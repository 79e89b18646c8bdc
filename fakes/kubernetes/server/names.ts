import { remembering } from '../../remembering.ts';

const DNS_LABEL = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/;
const LABEL_VALUE = /^[a-z0-9]([-\w.]*[a-z0-9])?$/i;

export const isDnsLabel = (text: string) => text.length <= 63 && DNS_LABEL.test(text);

export const isSubdomain = (text: string) =>
  text.length <= 253 && text.split('.').every((part) => DNS_LABEL.test(part));

export const isPathSegment = (text: string) => text !== '.' && text !== '..' && !/[/%]/.test(text);

export const isLabelValue = (text: string) => text === '' || (text.length <= 63 && LABEL_VALUE.test(text));

/** The form of label keys, annotation keys and finalizers: a name, perhaps after a domain and a slash. */
export const isQualifiedName = remembering((text) => {
  const slash = text.indexOf('/');
  const name = text.slice(slash + 1);
  return name !== '' && isLabelValue(name) && (slash < 0 || isSubdomain(text.slice(0, slash)));
});
