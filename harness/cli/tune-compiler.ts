import { setFlagsFromString } from 'node:v8';

/** By this time Node's own modules are loaded. Their cached code is valid only under the flags that Node began with. */
const AFTER_START_MS = 500;

/**
 * A run spreads its time over hundreds of functions, none of them hot for long. V8's optimising compiler would spend
 * nearly a third of a command's CPU time on them, most of it on inlining, which gains less than it costs.
 */
export function tuneCompiler(): void {
  setTimeout(setFlagsFromString, AFTER_START_MS, '--no-turbo-inlining').unref();
}
