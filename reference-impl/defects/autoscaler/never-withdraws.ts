import { autoscalerDefect, swapInProvider } from './autoscaler-defect.ts';

export const neverWithdraws = autoscalerDefect({
  name: 'never-withdraws',
  summary: 'Waits for ever for instances that cannot launch, so no other pool gets the demand.',
  platforms: ['aws'],
  swap: () => swapInProvider(() => ({ withdrawUnmet: undefined })),
});
