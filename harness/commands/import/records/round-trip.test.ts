import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Journal } from '../../../judge/journal.ts';
import { answerOf, reproduce } from '../../repro/reproduce.ts';
import { importFrom } from './testing/import-from.ts';
import { auditLogOf, awsRecordsOf } from './testing/write-records.ts';

async function journalOf(name, options = {}) {
  const journals: Journal[] = [];
  await reproduce(name, { ...options, onJournal: async (journal) => void journals.push(journal) });
  return journals[0] as Journal;
}

async function expectToReproduce(out, platform, defect) {
  const answerWith = async (options) => {
    const { incident, report } = await reproduce(join(out, 'incident.yaml'), { platform, ...options });
    return report.results.map((result) => answerOf(incident, result));
  };
  expect(await answerWith({ defect })).toEqual(['reproduced']);
  expect(await answerWith({})).toEqual(['not reproduced']);
}

describe.each([
  ['autoscaler-5829', 'stale-placeholder-count', '5 -> 3'],
  ['autoscaler-10147', 'recheck-then-write', '5 -> 3'],
  ['autoscaler-4095', 'stale-cached-size', '9 -> 2'],
])('the records of %s', (name, defect, write) => {
  it('show the write at fault, and draft an incident that only the defect fails', async () => {
    const journal = await journalOf(name);
    const { trail, activities } = awsRecordsOf(journal);
    const all = await importFrom(trail, activities, auditLogOf(journal, 'RequestResponse'));
    expect(all.said).toMatch(new RegExp(`shown to break an invariant: .* lowered pool-1 ${write} `));
    expect(all.said).toContain(`It looks like ${name}`);
    await expectToReproduce(all.out, 'aws', defect);

    // One source alone leaves a gap, so it raises a suspicion and accuses nobody. The draft has the same steps.
    const stepsOf = ({ files }) => files['incident.yaml'].replace(/^#.*\n/gm, '').replace(/machine-\d+/g, 'machine');
    for (const source of [trail, activities]) {
      const alone = await importFrom(source);
      expect(alone.said).toMatch(new RegExp(`not a pass.*\nSuspected, but not shown: .* lowered pool-1 ${write} `));
      expect(stepsOf(alone)).toBe(stepsOf(all));
    }
  }, 60_000);

  it('accuse nobody when the autoscaler is sound', async () => {
    const { trail, activities } = awsRecordsOf(await journalOf(name, { controller: 'reference' }));
    expect((await importFrom(trail, activities)).said).toContain('show no write that breaks an invariant');
  }, 60_000);
});

describe('the audit log of autoscaler-7474', () => {
  const set = { busy: 6, stall: '20m' };

  it('shows as much as its level allows, and drafts an incident that only the defect fails', async () => {
    const journal = await journalOf('autoscaler-7474', { set });
    const whole = await importFrom(auditLogOf(journal, 'RequestResponse'));
    // No record shows the one machine that survived, so its slot might have been empty and excuses one decrement.
    expect(whole.said).toMatch(/shown to break an invariant: .* 5 -> 4 .*\nSuspected, but not shown: .* 6 -> 5 /);
    expect(whole.said).toContain('It looks like autoscaler-7474');
    await expectToReproduce(whole.out, 'rancher', 'decrement-on-retry');

    const requests = await importFrom(auditLogOf(journal, 'Request'));
    expect(requests.said).toMatch(/not a pass.*\nSuspected, but not shown: .* 6 -> 5 /);
    expect(requests.files['incident.yaml']).toBe(whole.files['incident.yaml']);

    const metadata = await importFrom(auditLogOf(journal, 'Metadata'));
    expect(metadata.said).toMatch(/not a pass[\s\S]*The size that 6 writes left behind[\s\S]*No incident was drafted/);
  }, 60_000);

  it('neither accuses nor suspects a sound autoscaler', async () => {
    const journal = await journalOf('autoscaler-7474', { set, controller: 'reference' });
    expect((await importFrom(auditLogOf(journal, 'RequestResponse'))).said).not.toMatch(/shown to break|Suspected/);
  }, 60_000);
});
