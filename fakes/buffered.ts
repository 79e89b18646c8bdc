// Node's own Request and Response keep even the shortest body in a stream. Making those streams costs several times as
// much as a fake needs to answer, and a long run has tens of thousands of requests. These classes have the same
// interfaces, hold the body as it is, and make the real object only when something asks for more than that.

import { type Fields, PlainHeaders } from './plain-headers.ts';

/** A request whose body has been read. */
export interface ReadRequest {
  method: string;
  url: URL;
  headers: Headers;
  bytes?: Uint8Array;
}

/** Who is waiting for a reply. A streamed reply ends when its signal is aborted. */
export type Client = Pick<Request, 'signal'>;

/** Answers like `fetch`, but the reply may be a `BufferedResponse`, which libraries do not take for a `Response`. */
export type Answer = (request: ReadRequest, client: Client) => Promise<Response>;

/** Gives an `Answer` the standard interface, with Node's own objects on both sides. */
export const asFetch =
  (answer: Answer) =>
  async (request: Request): Promise<Response> => {
    const { method, url, headers } = request;
    const response = await answer({ method, url: new URL(url), headers, bytes: await bytesOf(request) }, request);
    return response instanceof BufferedResponse ? response.native() : response;
  };

/** The body of a request, if it has one. */
export async function bytesOf(request: Request): Promise<Buffer | undefined> {
  if (request instanceof BufferedRequest) return request.content;
  return request.body ? Buffer.from(await request.arrayBuffer()) : undefined;
}

abstract class Buffered<Native extends Request | Response, Content extends string | Buffer | undefined> {
  readonly content: Content;
  readonly bodyUsed = false;
  readonly #fields: ResponseInit['headers'];
  #headers: Headers | undefined;

  constructor(content: Content, headers: ResponseInit['headers']) {
    this.content = content;
    this.#fields = headers;
  }

  abstract native(): Native;

  get headers(): Headers {
    const fields = this.#fields;
    this.#headers ??= fields instanceof Headers ? new Headers(fields) : new PlainHeaders(fields as Fields);
    return this.#headers;
  }
  get body() {
    return this.native().body;
  }
  async text() {
    return this.content?.toString() ?? '';
  }
  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
  arrayBuffer() {
    return this.native().arrayBuffer();
  }
  async bytes() {
    return new Uint8Array(await this.arrayBuffer());
  }
  blob() {
    return this.native().blob();
  }
  formData(): ReturnType<Response['formData']> {
    return this.native().formData();
  }
  clone() {
    return this.native();
  }
}

export class BufferedResponse extends Buffered<Response, string> implements Response {
  readonly status: number;
  readonly statusText = '';
  readonly type = 'default';
  readonly url = '';
  readonly redirected = false;

  constructor(text: string, { status = 200, headers }: ResponseInit = {}) {
    super(text, headers);
    this.status = status;
  }

  get ok() {
    return this.status >= 200 && this.status < 300;
  }
  native(): Response {
    return new Response(this.content, { status: this.status, headers: this.headers });
  }
}

/** Nothing aborts it, so a streamed reply to it ends only when its reader cancels it. */
export class BufferedRequest extends Buffered<Request, Buffer | undefined> implements Request {
  readonly method: string;
  readonly url: string;
  readonly cache = 'default';
  readonly credentials = 'same-origin';
  readonly destination = '';
  readonly duplex = 'half';
  readonly integrity = '';
  readonly keepalive = false;
  readonly mode = 'cors';
  readonly redirect = 'follow';
  readonly referrer = 'about:client';
  readonly referrerPolicy = '';

  constructor(
    url: string,
    { method, headers, body }: { method: string; headers: ResponseInit['headers']; body?: Buffer },
  ) {
    super(body, headers);
    this.method = method;
    this.url = url;
  }

  get signal(): Request['signal'] {
    return new AbortController().signal;
  }
  native(): Request {
    return new Request(this.url, { method: this.method, headers: this.headers, body: this.content });
  }
}
