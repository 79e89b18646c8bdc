/**
 * A fake never pretends to serve a call that it does not model. It answers with the API's own error and adds this
 * header, whose value names the call, so that the gap can be reported.
 */
export const UNMODELLED_HEADER = 'x-scalesafe-unmodelled';
