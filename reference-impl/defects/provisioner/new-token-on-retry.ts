import { provisionerDefect } from './provisioner-defect.ts';

export const newTokenOnRetry = provisionerDefect({
  name: 'new-token-on-retry',
  summary: 'Makes up a new client token for each attempt at a launch.',
  swap: ({ clock }) => ({ tokenFor: ({ uid }) => `${uid}-${clock.now()}` }),
});
