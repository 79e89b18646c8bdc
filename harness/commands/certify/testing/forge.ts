import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import { scratch } from '../../../dev/testing/scratch.ts';
import { digestOf, parseJournal } from '../../../judge/journal-text.ts';
import { assess } from '../assess.ts';
import { formatBadge } from '../badge.ts';
import { formatPage } from '../page.ts';
import { openBundle } from '../read-bundle.ts';
import { sealJournal } from '../seal.ts';
import { verify } from '../verify.ts';

/** Copies a bundle, and returns functions that tamper with it as somebody who has read our source could. */
export function forge(original) {
  const at = scratch();
  cpSync(original, at(), { recursive: true });
  const read = (path) => readFileSync(at(path), 'utf8');
  const write = (path, text) => writeFileSync(at(path), text);
  const report = () => parse(read('conformance.yaml'));
  const setup = () => {
    const { profiles: _, ...rest } = report();
    return rest;
  };

  function editReport(change) {
    const data = report();
    change(data);
    write('conformance.yaml', stringify(data, { aliasDuplicateObjects: false }));
  }

  /** Writes a journal, and corrects its digest in the report. */
  function put(path, text) {
    write('conformance.yaml', read('conformance.yaml').replace(digestOf(read(path)), digestOf(text)));
    write(path, text);
  }

  /** Changes a journal, and seals it again. */
  function editJournal(path, change, from = path) {
    const journal = parseJournal(read(from), from);
    change(journal);
    put(path, sealJournal(setup(), journal));
  }

  return {
    at,
    read,
    write,
    editReport,
    put,
    editJournal,
    editJournals(change = (_journal) => {}) {
      for (const path of readdirSync(at(), { recursive: true })) if (path.endsWith('.jsonl')) editJournal(path, change);
    },
    /** Derives the results, the page and the badge again, so that they agree with the altered evidence. */
    derive() {
      const whole = { ...setup(), profiles: assess(setup(), JSON.parse(read('suite.json')), openBundle(at()).read) };
      editReport((data) => Object.assign(data, whole));
      write('README.md', formatPage(whole));
      write('badge.svg', formatBadge(whole));
    },
    problems: async (released) => (await verify(at(), released)).problems.join('\n'),
  };
}
