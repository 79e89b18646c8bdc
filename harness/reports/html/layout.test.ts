import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { findProgram } from '../../system/processes/find-program.ts';
import { report, result } from '../testing/sample-report.ts';
import { NO_BROWSER, SELECTED, useBrowser } from './testing/browser.ts';
import { outage } from './testing/outage.ts';

const LONG = 'general-purpose-arm64-spot-eu-central-1a-blue';
const NO_POPPLER = !findProgram('pdftotext', process.env.PATH) && !process.env.SCALESAFE_REQUIRE_BROWSER;

describe.skipIf(NO_BROWSER)('report.html on small screens and on paper (set CHROMIUM)', () => {
  const tab = useBrowser();
  const { text, cutOff } = tab;
  const show = async ({ journal }, lines = []) =>
    tab.open(report([result({ verdict: 'fail', ...(await tab.save(journal, lines)) })]));
  const matrixOf = (count) =>
    report(
      Array.from({ length: count }, (_, index) =>
        result({ contract: `a/${LONG}`, platform: `cloud-${index}`, verdict: index ? 'inconclusive' : 'fail' }),
      ),
    );

  test.each([
    [320, LONG, 25],
    [390, 'workers', 25],
    [880, LONG, 25],
    [1280, 'workers', 45],
  ])('at %i px, with a pool called %s, no event or label is cut off or overprinted', async (width, pool, size) => {
    await tab.resize(width);
    await show(outage({ pool, size }));
    expect(await text(SELECTED)).toContain(`lowered ${pool} ${size - 1} → ${size - 2}`);
    expect(await cutOff('html, .row .what, .row .via, .facts *, .figure, .figure text')).toEqual([]);
    expect(await tab.overprinted()).toEqual([]);
    expect(await text('.figure')).toMatch(new RegExp(`deleting ${size - 1} machines.*30s`, 's'));
  });

  test.each([4, 12])('the matrix names each of %i platforms beside its verdict, at any width', async (count) => {
    await tab.open(matrixOf(count));
    const last = tab.page.locator('td a').last();
    for (const width of [320, 390, 600, 768, 1280]) {
      await tab.resize(width);
      expect(await cutOff('html, td, td .badge')).toEqual([]);
      const label = await last.evaluate((link) => getComputedStyle(link, '::before').content);
      expect(`${label} ${await tab.page.locator('thead:visible').allTextContents()}`).toContain('cloud-');
    }
  });

  test('hours of polling and of one refused request leave the changes readable', async () => {
    const poll = (status) => ({
      type: 'request',
      actor: 'controller',
      role: 'autoscaler',
      request: { method: 'GET', path: '/nodes', summary: 'GET nodes', names: ['read'], status },
    });
    const after = (add) => {
      for (let loop = 0; loop < 1080; loop++) add(poll(loop < 180 ? 429 : 200), 10_000);
      add({ type: 'time.advanced', after: { ms: 10_800_000, aged: false } });
    };
    await show(outage({ size: 5, after }));
    expect(await text('.events')).toMatch(/nodes: 429 180 times, until \+32m 00s2h 59m 50s later.*let 3h pass/);
    expect(await tab.page.getByRole('option').and(tab.page.locator('.row')).count()).toBeLessThan(20);
    expect(await cutOff('.row .time')).toEqual([]);
    expect(await text('.figure')).toMatch(/5 → 4.*2h 59m 50s/s);
    expect(await tab.overprinted()).toEqual([]);
  });

  test('an event of a type that the page does not know is told and captioned', async () => {
    const after = (add) => {
      add({ type: 'volume.detached', actor: 'platform', machine: 'workers-1', after: { forced: true } }, 5000);
      add({ type: 'step', text: 'waited for 1 loops', after: { step: 'await' } }, 5000);
    };
    await show(outage({ size: 3, after }));
    expect(await text('.events')).toMatch(/detached volume of workers-1: forced true.*waited for 1 loop\+/);
    expect(await tab.page.locator('.figure .label.platform').allTextContents()).toContainEqual(
      expect.stringContaining('detached volume'),
    );
  });

  test.skipIf(NO_POPPLER).each([
    [true, 1920],
    [false, 390],
  ])('a PDF (backgrounds: %s, from %i px) holds the whole story (needs pdftotext)', async (printBackground, width) => {
    const run = outage();
    const { time, seq } = run.violation;
    const lines = Array.from({ length: 3000 }, (_, index) => ({
      time: index < 1000 ? time : time + index,
      afterEvent: index < 500 ? seq - 2 : seq,
      role: 'autoscaler',
      text: index === 2000 ? 'panic: out of luck' : `line ${index}.`,
    }));
    await tab.resize(width);
    await tab.page.emulateMedia({ colorScheme: 'dark' });
    await show(run, lines);
    await tab.page.keyboard.press('+');
    const input = await tab.page.pdf({ format: 'A4', printBackground });
    const printed = execFileSync('pdftotext', ['-raw', '-', '-'], { input, encoding: 'utf8' });
    expect(printed).toContain('deleting 24 machines');
    expect(printed).toMatch(/"label24": "x".*"quantity": 23/s);
    expect(printed).toMatch(new RegExp(`line 499\\..*event ${seq}\\s.*line 500\\..*not printed.*panic: out of`, 's'));
    expect(printed).toMatch(/lowered workers 2 → 1.*began to delete machine workers-25/s);
  });

  test('on paper the verdict needs no background, and a filter is declared', async () => {
    await tab.open(matrixOf(3), '#filter=cloud-0');
    await tab.page.emulateMedia({ media: 'print', colorScheme: 'dark' });
    expect(await tab.page.locator('main').innerText()).toContain('1 of 3 results matches “cloud-0”');
    await tab.page.locator('td a').click();
    const ink = await tab.page.locator('.badge.large').evaluate((badge) => getComputedStyle(badge).color);
    expect(ink).toBe('rgb(201, 37, 45)');
  });
});
