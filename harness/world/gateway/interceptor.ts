import type { Exchange } from './call.ts';

/** What becomes of a request in place of its own reply: an error status, a dropped connection, or another reply. */
export type Diversion = number | 'drop' | Response;

type Decision = Diversion | undefined | Promise<Diversion | undefined>;

/** How a fault takes part in requests. Returning nothing lets a request go on. */
export interface Interceptor {
  /** Called before the request takes effect. A request that is diverted here never takes effect. */
  before?(exchange: Exchange): Decision;
  /** Called after the request has taken effect, and before its reply is sent. */
  after?(exchange: Exchange, response: Response): Decision;
  /** Called before each piece of a watch is passed on. The piece waits for the promise, if there is one. */
  stream?(exchange: Exchange): Promise<void> | undefined;
}
