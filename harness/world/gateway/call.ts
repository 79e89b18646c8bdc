import type { Role } from '../../model/event.ts';

/** What a request can be called, whatever the API. One request may have several names. */
export const REQUEST_NAMES = {
  read: 'Any request that changes nothing.',
  write: 'Any other.',
  'pool.read': 'Reads the size of a pool.',
  'pool.raise': 'Asks for more machines.',
  'pool.lower': 'Asks for fewer.',
  'pool.write': 'Any write to a pool, those two included.',
  'set.read': 'Reads machine sets.',
  'set.raise': 'Raises a set, or creates one.',
  'set.lower': 'Lowers a set.',
  'set.write': 'Any write to a set.',
  'machine.read': 'Reads machines.',
  'machine.create': 'Creates a machine.',
  'machine.mark': 'Names a machine as the one to go.',
  'machine.unmark': 'Takes that back.',
  'machine.delete': 'Deletes a machine.',
  'machine.write': 'Any write to a machine.',
  'node.read': 'Reads Nodes.',
  'node.write': 'Any write to a Node.',
  'pod.read': 'Reads pods.',
  'pod.evict': 'Evicts or deletes a pod.',
} as const;

export type RequestName = keyof typeof REQUEST_NAMES;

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
