import { expect, test } from 'vitest';
import { play } from '../../dev/testing/documents.ts';

const paged = (size, platform) =>
  play({ steps: [{ page: { size } }, { await: 'machines.idle.gone' }, 'settle'] }, { platform });

test.each(['aws', 'cluster-api'])('on %s, a page that holds every list has tested nothing', async (platform) => {
  expect(await paged(3, platform)).toMatchObject({
    verdict: 'inconclusive',
    message: expect.stringContaining('"page" never had an effect'),
  });
});

test('a Kubernetes list that is longer than a page is cut, and only such a list', async () => {
  const { verdict, all } = await paged(2, 'cluster-api');
  const cut = all('fault.fired').map(({ text }) => text);
  expect(verdict).toBe('pass');
  expect(cut).toContain('cut GET nodes short');
  expect(cut).not.toContain('cut GET pods short');
});
