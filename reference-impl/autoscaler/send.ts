import type { Environment, HttpRequest } from '../environment.ts';

const TIMEOUT_MS = 60_000;

/** The server answered with an error. After any other failure, and after a 5xx, a write may still have landed. */
class HttpError extends Error {
  readonly status: number;

  constructor(request: HttpRequest, status: number, body: string) {
    super(`${request.method} ${new URL(request.url).pathname} answered ${status}: ${body.slice(0, 300)}`);
    this.status = status;
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof HttpError && error.status === status;
}

export async function unlessMissing<T>(reply: Promise<T>): Promise<T | undefined> {
  try {
    return await reply;
  } catch (error) {
    if (hasStatus(error, 404)) return undefined;
    throw error;
  }
}

/** Sends one request and returns the body. It never retries: the next loop does, from what it reads then. */
export async function send(environment: Environment, url: string, init: Omit<HttpRequest, 'url'>): Promise<string> {
  return (await sendForReply(environment, url, init)).body;
}

export function sendForReply(
  { fetch, clock }: Environment,
  url: string,
  init: Omit<HttpRequest, 'url'>,
): Promise<{ body: string; headers: Headers }> {
  const connection = new AbortController();
  const request = { ...init, url, connection };

  async function exchange() {
    const response = await fetch(request);
    const body = await response.text();
    if (!response.ok) throw new HttpError(request, response.status, body);
    return { body, headers: response.headers };
  }

  return new Promise((resolve, reject) => {
    const cancel = clock.after(TIMEOUT_MS, () => {
      reject(new Error(`${request.method} ${new URL(url).pathname} got no answer in ${TIMEOUT_MS / 1000} s`));
      connection.abort();
    });
    exchange().finally(cancel).then(resolve, reject);
  });
}
