import type { Environment } from '../../environment.ts';

export class ApiError extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

export interface Api {
  /** Resolves with the reply's JSON. Rejects with an `ApiError` if the server refused. */
  send<T>(method: string, path: string, body?: object): Promise<T>;
  /** Resolves when the server ends the watch. */
  watch(path: string, onEvent: (type: string, object: unknown) => void): Promise<void>;
}

export function createApi({ fetch, cluster }: Environment): Api {
  async function open(method: string, path: string, body?: object): Promise<Response> {
    const headers = {
      accept: 'application/json',
      ...(body && { 'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json' }),
      ...(cluster.token && { authorization: `Bearer ${cluster.token}` }),
    };
    const response = await fetch({ method, url: cluster.server + path, headers, body: body && JSON.stringify(body) });
    if (response.ok) return response;
    throw new ApiError(response.status, `${method} ${path}: ${response.status} ${await response.text()}`);
  }

  return {
    send: async <T>(method: string, path: string, body?: object) => (await open(method, path, body)).json() as T,
    async watch(path, onEvent) {
      const { body } = await open('GET', path);
      const decoder = new TextDecoder();
      let unfinished = '';
      for await (const chunk of body ?? []) {
        const lines = (unfinished + decoder.decode(chunk, { stream: true })).split('\n');
        unfinished = lines.pop() ?? '';
        for (const line of lines.filter(Boolean)) {
          const { type, object } = JSON.parse(line);
          onEvent(type, object);
        }
      }
    },
  };
}
