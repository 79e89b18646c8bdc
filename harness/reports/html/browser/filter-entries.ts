import type { Entry } from '../page-data.ts';

/** Sets every word between spaces, so that `includes` matches whole words whatever punctuation stood around them. */
const spaced = (text: string) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}_-]+/gu, ' ')} `.replace(/ +/g, ' ');

/**
 * The results that the text in the filter asks for. Typed words must each be part of a result's name, platform or
 * verdict. Failing that, the text is taken as something pasted that holds a name: a line from the terminal, a rerun
 * command, a link, or the path of a contract or a journal.
 */
export function filterEntries(entries: Entry[], text: string): Entry[] {
  const words = text
    .toLowerCase()
    .replace(/\son\s/g, ' ')
    .split(/[\s@]+/);
  const typed = entries.filter(({ title, platform, status, aged, recommended }) => {
    const about = [title, platform, status, aged ? 'aged' : '', recommended ? 'recommended' : ''];
    return words.every((word) => about.some((part) => part.toLowerCase().includes(word)));
  });
  if (typed.length > 0) return typed;

  const pasted = spaced(text.replaceAll('%5B', '[').replaceAll('%5D', ']'));
  const named = (among: Entry[], key: 'title' | 'contract' | 'platform', within = pasted) =>
    among.filter((entry) => within.includes(spaced(entry[key])));
  const exact = named(entries, 'title');
  const found = exact.length > 0 ? exact : named(entries, 'contract');
  // A contract's name may itself hold that of a platform, so the platform is looked for in the rest of the text.
  const rest = found.reduce((left, { contract }) => left.replaceAll(spaced(contract), ' '), pasted);
  return named(entries, 'platform', rest).length > 0 ? named(found, 'platform', rest) : found;
}
