import { badRequest, Failure } from './status.ts';

export function integerParameter(query: URLSearchParams, name: string): number | undefined {
  const text = query.get(name);
  if (!text) return undefined;
  if (!/^[+-]?\d{1,19}$/.test(text)) throw badRequest(`${name} must be an integer, not "${text}"`);
  return Number(text);
}

/** The API server reads any value but these as true. */
export function flagParameter(query: URLSearchParams, name: string): boolean | undefined {
  const text = query.get(name);
  return text === null ? undefined : text !== '0' && text.toLowerCase() !== 'false';
}

/** A read cannot be served at a revision that is yet to come. The real server waits three seconds before it says so. */
export function checkReached(revision: number, current: number): void {
  if (revision <= current) return;
  const causes = [{ reason: 'ResourceVersionTooLarge', message: 'Too large resource version' }];
  const message = `Timeout: Too large resource version: ${revision}, current: ${current}`;
  throw new Failure(504, 'Timeout', message, { causes, retryAfterSeconds: 1 });
}
