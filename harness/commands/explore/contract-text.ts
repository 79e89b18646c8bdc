import { isMap, isSeq, visit, Document as Yaml } from 'yaml';
import type { Document } from './document.ts';

/** YAML in the style of the bundled suites: one line for each pool and each step. */
export function contractText(document: Document): string {
  const yaml = new Yaml(document, { aliasDuplicateObjects: false });
  visit(yaml, {
    Pair(_, { key, value }, path) {
      const isPool = path.length === 6 && `${key}` !== 'pools';
      const isStep = path.length === 5;
      if ((isMap(value) || isSeq(value)) && (isPool || isStep || `${key}` === 'requires')) value.flow = true;
    },
  });
  return yaml.toString({ lineWidth: 0 }).replaceAll('[ ', '[').replaceAll(' ]', ']');
}
