import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { digestOf, formatJournal } from '../../../judge/journal-text.ts';
import { findProgram } from '../../../system/processes/find-program.ts';
import { writeEvidence } from '../../out-folder.ts';
import { formatHtml } from '../format-html.ts';

const { CHROMIUM, SCALESAFE_REQUIRE_BROWSER, PATH } = process.env;
const executablePath =
  CHROMIUM || ['chromium', 'chromium-browser', 'google-chrome'].map((name) => findProgram(name, PATH)).find(Boolean);

const OFFLINE = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--disable-gpu',
  '--no-first-run',
];

export const NO_BROWSER = !executablePath && !SCALESAFE_REQUIRE_BROWSER;
export const SELECTED = '[role=option][aria-selected=true]';
export const DETAIL = '[aria-label="Selected event"]';

/** One tab for all the tests of a suite. A test fails if the page throws, logs or makes a request. */
export function useBrowser() {
  let browser;
  let troubles = [];
  let files = 0;

  const tab = {
    page: undefined,
    /** The folder that holds the reports and their evidence. */
    out: undefined,

    async open(report, fragment = '') {
      const file = join(tab.out, `${++files}.html`);
      writeFileSync(file, await formatHtml(tab.out, report));
      troubles = [];
      await tab.page.goto(`${pathToFileURL(file)}${fragment}`);
      await tab.page.waitForSelector('nav');
    },

    async reload() {
      await tab.page.reload();
      await tab.page.waitForSelector('nav');
    },

    /** Saves a journal and a log, and returns the keys by which a result names them. */
    async save(journal, lines = []) {
      const text = formatJournal(journal);
      return { ...(await writeEvidence(tab.out, `${++files}`, text, lines)), journalDigest: digestOf(text) };
    },

    text: (selector) => tab.page.locator(selector).textContent(),
    resize: (width, height = 720) => tab.page.setViewportSize({ width, height }),

    /** Whether all of an element is in the window, with no part scrolled out of a pane. */
    isInView: (selector) =>
      tab.page.locator(selector).evaluate(
        (element) =>
          new Promise((done) => {
            new IntersectionObserver(([seen]) => done(seen.intersectionRatio > 0.95)).observe(element);
          }),
      ),

    /** The text of each matching element that is cut off at a side, by its own box or by the window. */
    cutOff: (selector) =>
      tab.page.$$eval(selector, (elements) =>
        elements.flatMap((element) => {
          const { left, right } = element.getBoundingClientRect();
          const overflows = element instanceof HTMLElement && element.scrollWidth > element.clientWidth + 1;
          return overflows || left < 0 || right > innerWidth ? element.textContent : [];
        }),
      ),

    /** Each pair of the timeline's labels that overlap. */
    overprinted: () =>
      tab.page.$$eval('.figure text', (labels) => {
        const boxes = labels.map((label) => [label.textContent, label.getBoundingClientRect()]);
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
        return boxes.flatMap(([one, a], index) =>
          boxes.slice(0, index).flatMap(([other, b]) => (meet(a, b) ? `${one} / ${other}` : [])),
        );
      }),
  };

  beforeAll(async () => {
    if (!executablePath) throw new Error('SCALESAFE_REQUIRE_BROWSER is set. Put chromium on PATH, or set CHROMIUM.');
    tab.out = mkdtempSync(join(tmpdir(), 'scalesafe-'));
    browser = await chromium.launch({ executablePath, args: OFFLINE });
    tab.page = await browser.newPage({ offline: true, permissions: ['clipboard-read', 'clipboard-write'] });
    tab.page.setDefaultTimeout(60_000);
    tab.page.on('pageerror', (error) => troubles.push(error));
    tab.page.on('console', (message) => troubles.push(message.text()));
    tab.page.on('request', (request) => /^data:|\.html(#|$)/.test(request.url()) || troubles.push(request.url()));
  });

  beforeEach(async () => {
    await tab.resize(1280);
    await tab.page.emulateMedia({ media: null, colorScheme: 'light' });
  });

  afterEach(() => expect(troubles).toEqual([]));

  afterAll(async () => {
    await browser?.close();
    if (tab.out) rmSync(tab.out, { recursive: true });
  });

  return tab;
}
