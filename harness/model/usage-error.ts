/** Bad input. The message gives the place, the cause and the fix; the command line prints it and exits with 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}
