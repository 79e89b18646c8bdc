import { UsageError } from '../../../model/usage-error.ts';
import { type Connection, connect, type Endpoint } from './connect.ts';
import type { Credentials } from './credentials.ts';
import { poll } from './poll.ts';

/** A kube-apiserver and its etcd, with nothing else. Its `api` has an administrator's rights. */
export interface ControlPlane extends Connection {
  url: string;
  certificate: string;
  token: string;
  stop(): Promise<void>;
}

interface Server {
  exited: Promise<string>;
  kill(): Promise<void>;
}

/** Starts one server and watches it. If it exits, the whole control plane is reported as dead. */
type Supervise = <T extends Server>(name: string, start: (onLine: (line: string) => void) => Promise<T>) => Promise<T>;

const LOG_LINES = 6;
const LOG_LINE_LENGTH = 300;

/**
 * Supervises a control plane and waits until it is ready, whether it runs as processes or as containers. `launch`
 * starts both servers and returns the API's URL.
 */
export async function runControlPlane(
  { certificate, token }: Credentials,
  launch: (supervise: Supervise) => Promise<string>,
  signal?: AbortSignal,
): Promise<ControlPlane> {
  const death = new AbortController();
  const servers: Server[] = [];
  let state: 'starting' | 'ready' | 'stopped' = 'starting';

  const supervise: Supervise = async (name, start) => {
    const log: string[] = [];
    const server = await start((line) => {
      if (line.trim() !== '' && log.push(line.slice(0, LOG_LINE_LENGTH)) > LOG_LINES) log.shift();
    });
    servers.unshift(server);
    void server.exited.then((how) => {
      if (state !== 'stopped') death.abort(exitError(name, how, log, state === 'ready'));
    });
    return server;
  };

  async function stopServers() {
    state = 'stopped';
    // Their data is thrown away, so there is nothing to shut down gracefully for.
    for (const server of servers.splice(0)) await server.kill();
  }

  try {
    const url = await launch(supervise);
    const access = { ca: certificate, servername: 'localhost', headers: { authorization: `Bearer ${token}` } };
    await untilReady({ url, credentials: () => access }, AbortSignal.any([death.signal, signal ?? death.signal]));
    state = 'ready';
    const connection = connect({ url, credentials: () => access, exited: death.signal });
    const stop = () => stopServers().finally(connection.close);
    return { ...connection, url, certificate, token, stop };
  } catch (error) {
    const cause = death.signal.reason ?? error;
    await stopServers();
    throw cause;
  }
}

async function untilReady(endpoint: Endpoint, signal: AbortSignal) {
  const isReady = async () => {
    // Each attempt gets a new connection, because a connection that was refused once treats its server as dead.
    const { send, close } = connect(endpoint);
    const answers = async (path: string) =>
      (await send({ method: 'GET', url: new URL(path, endpoint.url), headers: {}, signal })).status === 200;
    try {
      return (await answers('/readyz')) && (await answers('/api/v1/namespaces/default'));
    } catch {
      return false;
    } finally {
      close();
    }
  };
  await poll('kube-apiserver to become ready', isReady, signal);
}

function exitError(name: string, how: string, log: string[], wasReady: boolean): Error {
  const lastLines = `Its last lines:\n${log.map((line) => `  ${line}`).join('\n') || '  (none)'}`;
  if (wasReady) {
    return new Error(`${name} died (${how}). If it ran out of memory, run again with fewer --jobs. ${lastLines}`, {
      cause: how,
    });
  }
  const fix = log.some((line) => line.includes('address already in use'))
    ? 'Another program took its port; run again.'
    : 'Check that it is a supported release (see docs/clusters.md) for this machine.';
  return new UsageError(`${name} exited while starting (${how}). ${fix} ${lastLines}`);
}
