import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { Duplex } from 'node:stream';
import type { Handler } from './call.ts';
import {
  bridge,
  type Exposure,
  isSame,
  type Listener,
  type OnActivity,
  openListener,
  reportRequests,
} from './listen.ts';

/** The hosts for which the proxy answers, and what it answers with. */
export interface Claim {
  hosts: readonly string[];
  handler: Handler;
  cert: string;
  key: string;
}

interface ProxyOptions {
  claim?: Claim;
  /** Called with the host, and its port if one was given, of each call that is refused. */
  onRefusal(host: string): void;
  /** Called when a client gives up on TLS with a claimed host, as it does if it does not trust the certificate. */
  onFailedHandshake?(host: string, reason: string): void;
  exposure?: Exposure;
  onActivity?: OnActivity;
}

/** As in a certificate, `*.` stands for exactly one label. */
export const isClaimed = (hosts: readonly string[], hostname: string): boolean =>
  hosts.includes(hostname) || hosts.includes(hostname.replace(/^[^.]+/, '*'));

const TLS_HANDSHAKE = 0x16;

const parsed = (url: string) => (URL.canParse(url) ? new URL(url) : undefined);

/**
 * An HTTP proxy that never opens a connection. It answers for the claimed hosts itself and refuses every other, so that
 * a call meant for a real cloud is both stopped and reported.
 */
export async function openProxy(options: ProxyOptions): Promise<Listener> {
  const { claim, onRefusal, onFailedHandshake, exposure, onActivity = () => {} } = options;
  const user = exposure && `scalesafe:${exposure.token}`;
  const isOurs = ({ headers }: IncomingMessage) =>
    user === undefined || isSame(`${headers['proxy-authorization']}`, `Basic ${btoa(user)}`);
  const claims = (url: URL | undefined): url is URL => !!url && isClaimed(claim?.hosts ?? [], url.hostname);
  const refuse = (outgoing: ServerResponse) =>
    void outgoing.writeHead(403).end('scalesafe lets the controller under test reach only its fakes\n');

  /** The host is checked for each request, because one inside a tunnel may name another than the tunnel did. */
  const answerAs = (scheme: string) => (incoming: IncomingMessage, outgoing: ServerResponse) => {
    const { url: target = '', headers } = incoming;
    const url = parsed(target.startsWith('/') ? `${scheme}://${headers.host}${target}` : target);
    if (claim && claims(url))
      return void bridge(claim.handler, url.href, incoming, outgoing, onActivity).catch(() => outgoing.destroy());
    onRefusal(url?.host ?? `${headers.host}`);
    refuse(outgoing);
  };

  const settings = { requestTimeout: 0, keepAliveTimeout: 0, noDelay: true };
  const server = createServer(settings, (incoming, outgoing) =>
    isOurs(incoming) ? answerAs('http')(incoming, outgoing) : refuse(outgoing),
  );
  // These two listen on no port. They are handed the far ends of tunnels.
  const plain = createServer(settings, answerAs('http'));
  const secure = createTlsServer({ ...settings, cert: claim?.cert, key: claim?.key }, answerAs('https'));
  for (const inner of [plain, secure]) reportRequests(inner, onActivity);
  secure.on('secureConnection', () => onActivity());
  secure.on('tlsClientError', (error: Error & { reason?: string }, socket) => {
    // Only an error of TLS itself has a reason. A controller that is killed in mid-handshake just hangs up.
    if (error.reason) onFailedHandshake?.(`${socket.servername || 'a claimed host'}`, error.reason);
  });

  const tunnels = new Set<Duplex>();
  server.on('connect', (incoming, socket, head) => {
    onActivity();
    tunnels.add(socket.on('error', () => {}));
    socket.on('close', () => {
      tunnels.delete(socket);
      onActivity();
    });
    if (!isOurs(incoming) || !claims(parsed(`https://${incoming.url}`))) {
      if (isOurs(incoming)) onRefusal(`${incoming.url}`);
      return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n', () => socket.destroy());
    }
    socket.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    socket.unshift(head);
    if (incoming.url?.endsWith(':443')) return void secure.emit('connection', socket);
    // Some clients tunnel plain HTTP too, so on any other port the first byte says which it is.
    socket.once('readable', () => {
      const first: Buffer | null = socket.read();
      if (!first) return void socket.destroy();
      socket.unshift(first);
      (first[0] === TLS_HANDSHAKE ? secure : plain).emit('connection', socket);
    });
  });

  const listener = await openListener(server, 0, exposure, onActivity);
  return {
    url: user ? listener.url.replace('//', `//${user}@`) : listener.url,
    close() {
      for (const tunnel of tunnels) tunnel.destroy();
      return listener.close();
    },
  };
}
