import { span } from '../duration.ts';
import { defineStep } from './step.ts';

export const advance = defineStep({
  name: 'advance',
  kind: 'action',
  needsController: true,
  description:
    "Lets time pass, with the faults still open. `horizon` is longer than any of the controller's own waits.",
  examples: ['advance: horizon', 'advance: 6m'],
  schema: span,
  describe: (time) => `advanced ${time === 'horizon' ? 'a horizon' : time}`,
});
