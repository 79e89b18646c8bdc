import type { Answer } from '../../../fakes/buffered.ts';
import type { Role } from '../../model/event.ts';
import type { RequestName } from '../../model/request-names.ts';

/** A request whose body has been read. */
export interface Call {
  method: string;
  url: URL;
  headers: Headers;
  body: string;
  /** The body as it was sent, for encodings that are not text. */
  bytes?: Uint8Array;
}

/** What a request means, in the words that contracts use to match it. */
export interface Naming {
  /** The request's names, from the most specific to the least. The last is always `read` or `write`. */
  names: RequestName[];
  pool?: string;
  /** Every pool that it is about, if there are several. `pool` is then the first of them. */
  pools?: string[];
  machine?: string;
  /** Every machine that it is about, if there are several. `machine` is then the first of them. */
  machines?: string[];
  /** A short description of the request for reports. The default is its method and path. */
  summary?: string;
  /** The reply is a stream of changes. */
  watch?: boolean;
  /** The body must not be recorded. */
  secret?: boolean;
}

/** A field that a write changed. A side is absent if the field was. */
export interface Change {
  /** Such as `spec.replicas`, `metadata.labels[example.com/tier]` or `spec.taints[example.com/drain].effect`. */
  path: string;
  before?: unknown;
  after?: unknown;
}

/** What a write turned out to do. */
export interface Review {
  /** Describes the write, if it is not harmless and the world does not give it the consequence that it would have. */
  unmodelled?: string;
  /** What it changed, if it was an accepted update of one Kubernetes object that the world is made of. */
  changes?: Change[];
}

/** Called just before a write takes effect. The function that it returns is called with the reply, after `absorb`. */
export type Reviewer = (call: Call, role: Role) => (response: Response) => Review;

/** One API behind the gateway. */
export interface Backend {
  fetch(request: Request): Promise<Response>;
  /** A cheaper `fetch`, which a fake in this process can offer. */
  answer?: Answer;
  /** Names the request as things stand now: the same body may raise a pool at one moment and lower it at another. */
  name(call: Call): Naming;
  /** Builds the error reply that this API would send with the given HTTP status. */
  refuse(status: number, call: Call): Response;
  /**
   * Brings the harness's view of the world up to date after a successful write. It may consume the response's body,
   * so it returns the response to send.
   */
  absorb?(call: Call, response: Response): Promise<Response>;
  /**
   * For an API that stores whatever it is sent, as Kubernetes does. An API without it must refuse each write that it
   * does not model, with `UNMODELLED_HEADER`.
   */
  review?: Reviewer;
}

export type Api = 'cluster' | 'platform';

/** A request on its way through the gateway: who sent it, to which API, and what it means. */
export interface Exchange extends Naming {
  role: Role;
  replica?: number;
  api: Api;
  call: Call;
  /** The length of the journal when the request was named. If the journal has grown, the names may be out of date. */
  namedAt: number;
  /** Set for a write that takes effect only after the journal has grown. */
  isLate?: boolean;
}

/** Answers a request as a server would. The promise rejects when the connection is to be dropped. */
export type Handler = (request: Request) => Promise<Response>;
