import { hasStatus } from '../../autoscaler/send.ts';
import type { Interceptor } from '../intercept.ts';
import { autoscalerDefect, LEDGER_PLATFORMS } from './autoscaler-defect.ts';
import { lowerOnError } from './lower-on-error.ts';

/** The AWS SDKs make this many attempts by default. */
const ATTEMPTS = 3;

const retrying: Interceptor = (fetch) => async (request) => {
  for (let attempt = 1; attempt < ATTEMPTS; attempt++) {
    const response = await fetch(request).catch(() => undefined);
    if (response && response.status < 500) return response;
  }
  return fetch(request);
};

export const decrementsAfterRetries = autoscalerDefect({
  name: 'decrements-after-retries',
  summary: 'Its client hides a lost reply by retrying. If the retries fail too, it lowers the pool once more.',
  platforms: ['aws', ...LEDGER_PLATFORMS],
  intercept: retrying,
  // A retry of a write that did land is refused with one of these two, and that is taken for success.
  swap: () => lowerOnError((error) => !hasStatus(error, 400) && !hasStatus(error, 409)),
});
