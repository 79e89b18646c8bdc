/**
 * Fakes are faithful or loud. A call that a fake does not model gets the API's own error, and this header, whose
 * value names the call.
 */
export const UNMODELLED_HEADER = 'x-scalesafe-unmodelled';
