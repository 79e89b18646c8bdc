import { listOf, name, oneOrMore } from '../terms.ts';
import { defineStep } from './step.ts';

export const clear = defineStep({
  name: 'clear',
  kind: 'fault',
  description: 'Ends faults, by name. What they held back goes on.',
  examples: ['clear: outage', 'clear: [write, shortage]'],
  schema: oneOrMore(name),
  uses: (fault) => ({ fault }),
  describe: (faults) => `cleared ${listOf(faults).join(', ')}`,
});
