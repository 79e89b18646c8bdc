import { counted } from '../counted.ts';
import type { Account } from '../page-data.ts';
import { type Child, html } from './elements.ts';

/** How often each expectation was put to the test, folded away under a line that says how many were. */
export function testedList(tested: Account['tested']): Child {
  const exercised = tested.filter(({ times }) => times > 0).length;
  const lines = tested.map(({ invariant, because, times }) =>
    html(
      'li',
      {},
      html('strong', {}, times === 0 ? 'Never' : counted(times, 'time')),
      `: ${because}`,
      invariant && html('span', { class: 'soft' }, ` (invariant ${invariant})`),
    ),
  );
  const summary = `${exercised} of ${counted(tested.length, 'expectation')} put to the test`;
  return (
    tested.length > 0 &&
    html('details', { class: 'tested small' }, html('summary', {}, summary), html('ul', {}, ...lines))
  );
}
