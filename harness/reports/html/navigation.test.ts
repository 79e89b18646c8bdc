import { describe, expect, test } from 'vitest';
import { MIXED, report, result } from '../testing/sample-report.ts';
import { DETAIL, NO_BROWSER, SELECTED, useBrowser } from './testing/browser.ts';
import { outage } from './testing/outage.ts';

const RUN = '#run=suite/contract@aws';

describe.skipIf(NO_BROWSER)('finding things in report.html (set CHROMIUM)', () => {
  const tab = useBrowser();
  const { text, isInView } = tab;
  const { journal, violation } = outage();
  const failure = async (lines = [], run = journal) => result({ verdict: 'fail', ...(await tab.save(run, lines)) });
  const line = (words, afterEvent, time = violation.time) => ({ time, afterEvent, role: 'autoscaler', text: words });
  const cells = () => tab.page.$$eval('td a', (links) => links.map(({ dataset }) => dataset.run));

  test('the log marker falls between the right lines of one instant', async () => {
    const { seq } = violation;
    await tab.open(report([await failure([line('about to', seq - 2), line('done', seq), line('next', seq)])]));
    expect(await text('.log')).toMatch(new RegExp(`about to.*event ${seq}.*done.*next$`));
    expect(await text('.log')).not.toContain('after event');
  });

  test('a result lists how often each expectation was put to the test', async () => {
    const tested = [
      { because: 'It stays.', times: 0 },
      { invariant: 'floor', because: 'Not below min.', times: 3 },
    ];
    await tab.open(report([result({ verdict: 'pass', tested })]), RUN);
    await tab.page.getByText('1 of 2 expectations put to the test').click();
    expect(await tab.page.locator('.tested li').allInnerTexts()).toEqual([
      'Never: It stays.',
      '3 times: Not below min. (invariant floor)',
    ]);
  });

  test('a warning is shown first, even if there is only one result', async () => {
    await tab.open({ ...report([result({ verdict: 'pass' })]), warnings: ['notes.yaml was left out.'] });
    expect(await text('[role=alert]')).toBe('notes.yaml was left out.');
  });

  test('a log from 0.1.0, which does not record that order, says so', async () => {
    await tab.open(report([await failure([line('early', undefined, 5), line('about to'), line('done')])]));
    expect(await text('.log')).toMatch(/early.*same instant as the next 2 lines.*about to.*done$/);
  });

  test('every part of a long log can be reached, by scrolling, by keys and by search', async () => {
    const lines = Array.from({ length: 40_000 }, (_, index) => line(`line ${index}.`, undefined, index * 100));
    lines[30_000].text = 'F0102 15:04:05 cannot renew the lease';
    await tab.open(report([await failure(lines)]));
    await tab.page.locator('.log').press('End');
    expect(await isInView('.log p:has-text("line 39999.")')).toBe(true);
    await tab.page.locator('.log').evaluate((pane) => pane.scrollTo(0, pane.scrollHeight / 2));
    await expect.poll(() => text('.log'), { timeout: 30_000 }).toMatch(/line (9|10)\d{3}\./);

    await tab.page.getByLabel('Lines to show').selectOption('errors');
    await tab.page.getByRole('button', { name: 'In context' }).press('Enter');
    expect(await text('.log')).toMatch(/lines left out.*line 29999\..*cannot renew the lease.*line 30001\./);
    expect(await isInView('.log p:has-text("cannot renew")')).toBe(true);

    // The letters c and v, and Escape, are shortcuts everywhere but in a field.
    await tab.page.getByLabel('Search the log').pressSequentially('cv');
    expect(await tab.page.getByLabel('Search the log').inputValue()).toBe('cv');
    await tab.page.keyboard.press('Escape');
    await tab.page.getByLabel('Search the log').fill('line 7777.');
    await tab.reload();
    expect(await text('.log-card')).toMatch(/1 of 20,\d+ lines.*line 7777\./);
    expect(await tab.page.locator('main *').count()).toBeLessThan(5000);
  });

  test.each([
    [1280, 600],
    [390, 664],
  ])('at %i by %i px a link brings its event into view, and a plain visit starts at the top', async (width, height) => {
    await tab.resize(width, height);
    // A long body makes the panes taller than the window.
    const request = () => ({ method: 'PATCH', body: JSON.stringify(Array(100).fill(1)) });
    const run = report([await failure([], outage({ request }).journal)]);
    await tab.open(run, `${RUN}&event=76`);
    expect(await text(DETAIL)).toContain('Event 76 ');
    expect([await isInView(SELECTED), await isInView(`${DETAIL} h2`)]).toEqual([true, true]);
    await tab.open(run);
    await tab.reload();
    expect(await isInView('h1')).toBe(true);
    await tab.page.getByRole('link', { name: `event ${violation.seq}` }).click();
    expect(await isInView(SELECTED)).toBe(true);
  });

  test.each([
    ['event=9999', 'no such event'],
    ['event=7x', 'no such event'],
    ['event=3', 'left out of this page'],
    ['seed=8&event=90', 'seed 8, which this page does not hold'],
  ])('a link to %s says that it leads nowhere', async (query, reason) => {
    await tab.open(report([await failure()]), `${RUN}&${query}`);
    expect(await tab.page.getByRole('alert').allTextContents()).toEqual([expect.stringContaining(reason)]);
    expect(await isInView('[role=alert]')).toBe(true);
    expect(tab.page.url()).toContain(query);
  });

  test('a request shows the fields that it changed, and its whole body', async () => {
    const changes = [
      { path: 'spec.pools[0].quantity', before: '24', after: '23' },
      { path: 'spec.paused', before: 'true' },
    ];
    await tab.open(report([await failure([], outage({ request: () => ({ changes, moreChanges: 1 }) }).journal)]));
    expect(await text(DETAIL)).toMatch(/pools\[0\].quantity: 24 → 23spec.paused: true → removedand 1 more field/);
    await tab.page.getByText('Body, 35 lines').click();
    const hidden = (pane) => pane.scrollHeight - pane.clientHeight;
    expect([
      await tab.page.locator('.facts').evaluate(hidden),
      await tab.page.locator(DETAIL).evaluate(hidden),
    ]).toEqual([0, 0]);
  });

  test('with a journal from 0.1.0, a PUT is compared with the one before, and a cut body is still indented', async () => {
    const request = (desired) => (desired === 22 ? { body: '{"spec":{"a":"{,}","b":"cut sh' } : {});
    await tab.open(report([await failure([], outage({ request }).journal)]));
    expect(await text(DETAIL)).toMatch(/differs from the PUT at event \d+spec.quantity: 24 → 23Body/);
    await tab.page.keyboard.press('j');
    expect(await tab.page.locator('details pre').innerText()).toBe('{\n  "spec": {\n    "a": "{,}",\n    "b": "cut sh');
  });

  test('the focus stays in the pane when a key follows an event to its cause', async () => {
    await tab.open(report([await failure()]));
    await tab.page.getByRole('button', { name: 'Go to event' }).press('Enter');
    expect(await tab.page.locator(`${DETAIL}:focus-within`).count()).toBe(1);
    expect(await text(DETAIL)).toContain('Effect: lowered workers 24 → 23');
  });

  test.each([
    ['its own', { rerun: 'its own command' }, 'its own command'],
    ['none, as in 0.1.0', {}, 'scalesafe run it --seed 1'],
  ])(
    'the passing seed of a flaky result says nothing of the failing one (its command: %s)',
    async (_, own, command) => {
      const failed = {
        ...(await failure()),
        message: 'It raced.',
        notes: ['It was odd.'],
        rerun: 'scalesafe run it --seed 2',
      };
      const repeats = [
        { ...(await tab.save(journal)), seed: 1, verdict: 'pass', ...own },
        { ...failed, seed: 2 },
        { seed: 3, verdict: 'pass' },
      ];
      await tab.open(report([{ ...failed, flaky: true, repeats }]), `${RUN}&seed=1`);
      expect(await text('footer')).toContain(command);
      expect(await text('footer')).toContain('1 further repeat with');
      await tab.page.getByRole('button', { name: 'Copy as Markdown' }).click();
      await tab.page.getByRole('button', { name: 'Copied' }).waitFor();
      const markdown = await tab.page.evaluate('navigator.clipboard.readText()');
      expect(markdown).toContain(command);
      expect(markdown + (await text('main'))).not.toMatch(/--seed 2|raced|odd/);
    },
  );

  test.each(['a/passes@rancher', 'b/crashes@aws'])('%s, which has no journal, claims no repeats', async (id) => {
    await tab.open(MIXED, `#run=${id}`);
    expect(await text('main')).not.toMatch(/repeat|Left out/);
  });

  test('the filter takes a platform, or a name pasted from anywhere', async () => {
    await tab.open(MIXED);
    const found = {
      Rancher: ['a/passes@rancher'],
      'pass aws': ['a/passes@aws', 'a/ages@aws'],
      'a/passes on rancher': ['a/passes@rancher'],
      ' `a/passes@aws` ': ['a/passes@aws'],
      'FAIL a/fails[slow]  aws  1.5s': ['a/fails[slow]@aws'],
      'scalesafe run a/passes --platform rancher --seed 1': ['a/passes@rancher'],
      'suites/a/fails.yaml': ['a/fails[slow]@aws'],
      'runs/b/stuck.aws.jsonl': ['b/stuck@aws'],
      'b/stuck on rancher': [],
    };
    for (const [words, ids] of Object.entries(found)) {
      await tab.page.getByLabel('Filter contracts').fill(words);
      expect([words, await cells()]).toEqual([words, ids]);
    }
    expect(await text('main')).toContain('0 of 8 results match');
  });

  test('filters outlive a reload, and a visit to a run', async () => {
    await tab.open(report([await failure(), ...MIXED.results]));
    await tab.page.getByLabel('Filter contracts').fill('suite');
    await tab.page.getByLabel('Verdict').selectOption('fail');
    await tab.reload();
    expect(await cells()).toEqual(['suite/contract@aws']);
    await tab.page.locator('td a').click();
    await tab.page.getByLabel('Events to list').selectOption('all');
    await tab.page.getByLabel('Time axis').selectOption('time');
    await tab.reload();
    expect(await tab.page.$$eval('select', (all) => all.map(({ value }) => value))).toEqual(['time', 'all']);
    await tab.page.keyboard.press('Escape');
    await tab.page.locator('td a:focus').waitFor();
    expect(await cells()).toEqual(['suite/contract@aws']);
  });
});
