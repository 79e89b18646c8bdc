import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { run } from '../../commands/run/run.ts';
import { parseJournal } from '../../judge/journal-text.ts';
import { HOSTILE, MIXED, report, SPITEFUL } from '../testing/sample-report.ts';
import { DETAIL, NO_BROWSER, SELECTED, useBrowser } from './testing/browser.ts';

describe.skipIf(NO_BROWSER)('report.html in Chromium (set CHROMIUM)', () => {
  const tab = useBrowser();
  const { open, text } = tab;
  let page;
  let failure;
  let journal;
  let violation;

  beforeAll(async () => {
    page = tab.page;
    const options = { contracts: ['idempotent-delete/stalled-platform'], platform: 'rancher', out: tab.out };
    [failure] = (await run({ ...options, defect: 'decrement-on-retry' })).results;
    journal = parseJournal(readFileSync(join(tab.out, failure.journal), 'utf8'), 'journal');
    violation = journal.events[/\d+$/.exec(failure.message)[0] - 1];
  });

  const withEvidence = async (events, lines = []) => ({
    ...failure,
    ...(await tab.save({ ...journal, events }, lines)),
  });
  const selectedSeq = () => Number(/event=(\d+)/.exec(page.url())[1]);

  test('the matrix shows every result, and all that qualifies the run', async () => {
    await open(MIXED);
    expect(await page.locator('td').allTextContents()).toEqual(
      [
        ['✓ pass', '– unsupported'],
        ...['✓ pass aged', '✕ fail', '? inconclusive', '! error', '• known', '≈ flaky'].map((cell) => [cell, '']),
      ].flat(),
    );
    expect(await text('main')).toMatch(/Failed2 passed.*shard 2 of 3.*a\/passes now passes.*2 planned results/);
    await page.getByLabel('Verdict').selectOption('known');
    await page.locator('td a').click();
    await page.getByText('Known fail: Reported upstream.').waitFor();
    await page.keyboard.press('Escape');
    await page.locator('td a:focus').waitFor();
  });

  test('a failure opens on its first violation, with the request and the log of that moment', async () => {
    const lines = [-5000, -1, 1].map((ms) => ({ time: violation.time + ms, role: 'autoscaler', text: `at ${ms}` }));
    await open(report([await withEvidence(journal.events, lines)]));
    expect(await text(SELECTED)).toContain('lowered workers 4 → 3');
    expect(await text(DETAIL)).toMatch(/3 desired, 5 live.*200 ← PUT \S+\/clusters\/demo/s);
    expect(await text('.log')).toMatch(new RegExp(`at -5000.*at -1.*event ${violation.seq}.*at 1$`));
    expect(await page.locator('svg .name').allTextContents()).toEqual(
      expect.arrayContaining(['faults', 'scenario', 'controller', 'platform']),
    );
    const [fault, mark] = await Promise.all(
      ['.fault', '.mark.violation'].map((one) => page.locator(one).boundingBox()),
    );
    expect(mark.x).toBeGreaterThan(fault.x);
    expect(mark.x).toBeLessThan(fault.x + fault.width);
  });

  test('the log of a real run puts the marker after the line that announced the violation', async () => {
    const options = { contracts: ['mcm-802'], defect: 'empties-old-set', platform: 'gardener', out: tab.out };
    await open(await run(options));
    const before = page.locator('.log p:has(+ .now)');
    expect(await before.textContent()).toContain('workers-1: delete outdated machine');
  });

  test('events of one instant can each be clicked, and the link leads back to them', async () => {
    await open(report([failure]));
    const marked = journal.events.find(({ type }) => type === 'machine.marked');
    const burst = journal.events.filter(({ time, role, request }) => time === marked.time && role && !request);
    expect(burst.length).toBeGreaterThan(2);
    for (const { seq } of [...burst, marked]) {
      await page.locator(`circle[data-seq="${seq}"]`).click();
      expect(await text(DETAIL)).toContain(`Event ${seq} `);
    }
    await page.reload();
    expect(await text(SELECTED)).toContain('marked machine idle');
  });

  test('the keyboard moves through events, to a cause and back to the violation', async () => {
    await open(report([failure]));
    const after = async (key) => {
      await page.keyboard.press(key);
      return Number((await page.locator(SELECTED).getAttribute('id')).slice('event-'.length));
    };
    expect(await after('ArrowRight')).toBeGreaterThan(violation.seq);
    expect(await after('ArrowLeft')).toBe(violation.seq);
    expect(await after('c')).toBe(violation.cause);
    await page.getByRole('listbox').focus();
    expect(await after('End')).toBe(journal.events.length);
    expect(await after('v')).toBe(violation.seq);
  });

  test('it hands over Markdown and a picture for a postmortem', async () => {
    await open(report([failure]));
    await page.getByRole('button', { name: 'Copy as Markdown' }).click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    expect(await page.evaluate('navigator.clipboard.readText()')).toContain(failure.story.join('\n'));
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save as PNG').click()]);
    const picture = readFileSync(await download.path());
    expect([picture.toString('latin1', 1, 4), picture.readUInt32BE(16)]).toEqual(['PNG', 2400]);
  });

  test('a flaky result offers a run of each verdict, and a lost journal is named', async () => {
    const repeats = [
      { seed: 1, verdict: 'pass', journal: 'lost.jsonl' },
      { ...failure, seed: 2 },
    ];
    await open(report([{ ...failure, flaky: true, repeats }]));
    expect(await text('header')).toMatch(/flaky.*seed 2/);
    await page.getByRole('link', { name: 'seed 1' }).click();
    await page.getByText('No timeline: lost.jsonl cannot be read').waitFor();
  });

  test('hostile text stays text', async () => {
    const events = journal.events.map((event) => ({
      ...event,
      ...(event.text && { text: HOSTILE }),
      ...(event.fault && { fault: HOSTILE }),
      ...(event.request && { request: { ...event.request, path: HOSTILE, summary: HOSTILE, body: HOSTILE } }),
    }));
    const evidence = await withEvidence(events, [{ time: 0, role: 'autoscaler', text: HOSTILE }]);
    await open({ ...SPITEFUL, results: SPITEFUL.results.map((result) => ({ ...evidence, ...result })) });
    const [markup] = HOSTILE.split('\n');
    expect(await text('table')).toContain(markup);
    await page.locator('td a').first().click();
    for (const part of ['.facts', '.log', '.events', 'h1']) expect(await text(part)).toContain(markup);
    expect(await text('main')).not.toMatch(/(?!\n)\p{Cc}|\u202E/u);
    await Promise.all([page.waitForEvent('download'), page.getByText('Save as PNG').click()]);
    expect(await page.evaluate('[window.hacked, document.images.length]')).toEqual([undefined, 0]);
  });

  test('its policy stops scripts and requests that are not its own', async () => {
    await open(MIXED);
    await expect(page.evaluate('document.body.innerHTML = "<b>"')).rejects.toThrow('TrustedHTML');
    const refusal =
      'new Promise((done) => { onsecuritypolicyviolation = (e) => e.blockedURI === "data" && done(e.effectiveDirective); fetch("data:,").catch(() => {}) })';
    expect(await page.evaluate(refusal)).toBe('connect-src');
    await open(MIXED);
  });

  test('a very long run draws a bounded page, and says what it left out', async () => {
    const read = journal.events.findLast(({ request }) => request?.method === 'GET');
    const end = journal.events.at(-1);
    const filler = Array.from({ length: 60_000 }, () => ({ ...read, time: end.time }));
    const events = [...journal.events.slice(0, -1), ...filler, end].map((event, index) => ({
      ...event,
      seq: index + 1,
    }));
    await open(report([await withEvidence(events)]));
    await page.getByLabel('Events to list').selectOption('all');
    expect(selectedSeq()).toBe(violation.seq);
    expect(await text('footer')).toMatch(/For size: 4\d,\d{3} reads/);
    expect(await page.locator('main *').count()).toBeLessThan(5000);
  });
});
