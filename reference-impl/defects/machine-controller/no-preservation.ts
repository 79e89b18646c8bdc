import { swap } from './swap.ts';

export const noPreservation = swap(
  {
    name: 'no-preservation',
    summary: 'Every failed machine is deleted at once, and the evidence with it.',
    platforms: ['gardener'],
    report: 'https://github.com/gardener/machine-controller-manager/issues/1008',
  },
  {
    quotaOf: () => undefined,
  },
);
