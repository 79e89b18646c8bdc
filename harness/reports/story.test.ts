import { expect, test } from 'vitest';
import { storyOf } from './story.ts';

test.each([
  [4469, '+4.5s'],
  [59_960, '+1m00s'],
  [1_535_200, '+25m35s'],
  [7_207_000, '+2h00m07s'],
])('an event at %i ms is told as %s', (time, text) => {
  const events = [
    { seq: 1, time: 0, actor: 'scenario', type: 'run.started' },
    { seq: 2, time, actor: 'platform', type: 'machine.gone', machine: 'idle' },
  ];
  const story = storyOf({ header: { contract: {} }, events }, [{ because: 'No.', detail: 'It went', seq: 2 }]);
  expect(story.join('\n')).toContain(`> ${text}  platform`);
});
