import type { Exchange } from './call.ts';

/** What becomes of a request in place of its own reply: an error status, a dropped connection, or another reply. */
export type Diversion = number | 'drop' | Response;

type Decision = Diversion | undefined | Promise<Diversion | undefined>;

/** How a fault takes part in requests. Returning nothing lets a request go on. */
export interface Interceptor {
  /** Before the request takes effect. A diverted request never does. */
  before?(exchange: Exchange): Decision;
  /** After it has, and before its reply is sent. */
  after?(exchange: Exchange, response: Response): Decision;
  /** Before each piece of a watch is passed on. */
  stream?(exchange: Exchange): Promise<void> | undefined;
}
