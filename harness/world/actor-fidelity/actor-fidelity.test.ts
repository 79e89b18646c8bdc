import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { hasBinaries } from '../clusters/testing/has-binaries.ts';
import { lookAt } from './testing/look-at.ts';
import { startOurSide } from './testing/our-side.ts';
import { startRealSide } from './testing/real-side.ts';
import { SITUATIONS } from './testing/situations.ts';

describe.skipIf(!hasBinaries('kube-controller-manager', 'kube-scheduler'))('the actors and the real programs', () => {
  test('bring a cluster to the same state in every situation', { timeout: 300_000 }, async () => {
    const ours = startOurSide();
    const real = await startRealSide(onTestFinished);
    let before = await lookAt(ours);

    for (const [situation, act] of Object.entries(SITUATIONS)) {
      expect(await act(ours), situation).toEqual(await act(real));
      await ours.rest();
      const expected = await lookAt(ours);
      // The real side is awaited until it looks like ours, which would prove nothing if ours had not moved.
      expect(expected, situation).not.toEqual(before);
      await vi.waitFor(
        async () => {
          await real.startBoundPods();
          expect(await lookAt(real), situation).toEqual(expected);
        },
        { timeout: 60_000, interval: 150 },
      );
      before = expected;
    }
  });
});
