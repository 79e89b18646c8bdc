import {
  type Configuration,
  createConfiguration,
  type RequestContext,
  ResponseContext,
  ServerConfiguration,
  wrapHttpLibrary,
} from '@kubernetes/client-node';
import type { Environment } from './environment.ts';

type Server = Environment['cluster'];

export function authorization({ token }: Server): Record<string, string> {
  return token ? { authorization: `Bearer ${token}` } : {};
}

/** Configures the generated API classes to send through `fetch`, and so to open no socket of their own. */
export function clientConfiguration(fetch: Environment['fetch'], server: Server): Configuration {
  async function send(call: RequestContext): Promise<ResponseContext> {
    const response = await fetch(
      new Request(call.getUrl(), {
        method: call.getHttpMethod(),
        headers: { ...call.getHeaders(), ...authorization(server) },
        body: call.getBody() as string | undefined,
      }),
    );
    return new ResponseContext(response.status, Object.fromEntries(response.headers), {
      text: () => response.text(),
      binary: async () => Buffer.from(await response.arrayBuffer()),
    });
  }
  return createConfiguration({
    baseServer: new ServerConfiguration(server.server, {}),
    httpApi: wrapHttpLibrary({ send }),
  });
}
