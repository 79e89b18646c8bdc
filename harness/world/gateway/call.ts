import type { Role } from '../../model/event.ts';
import type { RequestName } from '../../model/request-names.ts';

/** A request whose body has been read. */
export interface Call {
  method: string;
  url: URL;
  headers: Headers;
  body: string;
}

export interface Naming {
  /** The most telling first. It must end with `read` or `write`. */
  names: RequestName[];
  pool?: string;
  machine?: string;
  /** A short form for people. Default: the method and path. */
  summary?: string;
  /** The reply is a stream of changes. */
  watch?: boolean;
  /** The body must not be recorded. */
  secret?: boolean;
}

/** One API behind the gateway. */
export interface Backend {
  fetch(request: Request): Promise<Response>;
  /** Names the request as things stand now: the same body may raise a pool at one moment and lower it at another. */
  name(call: Call): Naming;
  /** The API's own way of failing with this HTTP status. */
  refuse(status: number, call: Call): Response;
  /** Takes in a write that succeeded. It may read the response, and returns the one to send. */
  absorb?(call: Call, response: Response): Promise<Response>;
}

export type Api = 'cluster' | 'platform';

export interface Exchange extends Naming {
  role: Role;
  api: Api;
  call: Call;
  /** The length of the journal when it was named. If that has grown, the names may be out of date. */
  namedAt: number;
}

/** Answers as a server would. Rejects when the connection is dropped. */
export type Handler = (request: Request) => Promise<Response>;
