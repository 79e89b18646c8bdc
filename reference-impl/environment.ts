export interface Clock {
  /** Milliseconds since the Unix epoch. */
  now(): number;
  /** Calls back once, after `ms`. Returns a function that cancels the call. */
  after(ms: number, callback: () => void): () => void;
}

export interface HttpRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string;
  /** Aborting this gives the request up. */
  connection?: AbortController;
}

/**
 * All that a reference controller gets. It is the same in a process of its own and inside a test: no real timer or
 * socket is reached any other way, and it draws no random number. To stop it, stop its clock and its transport.
 */
export interface Environment {
  /** Rejects when the connection is lost. A watch is a response whose body stays open. */
  fetch(request: HttpRequest): Promise<Response>;
  clock: Clock;
  log(line: string): void;
  /** Where the Kubernetes API is, and the bearer token that it wants, if any. */
  cluster: { server: string; token?: string };
  /** Environment variables: `SCALESAFE_NAMESPACE`, `SCALESAFE_POOLS` and the platform's own. */
  variables: Readonly<Record<string, string | undefined>>;
  /** The pause between two loops of a polling controller, and before a retry. */
  intervalMs: number;
}

export function sleep(clock: Clock, ms: number): Promise<void> {
  return new Promise((resolve) => clock.after(ms, resolve));
}
