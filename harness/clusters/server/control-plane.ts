import type { RunningProcess } from '../../processes/start-process.ts';
import { UsageError } from '../../usage-error.ts';
import { type Connection, connect } from './connect.ts';
import type { Credentials } from './credentials.ts';
import { poll } from './poll.ts';

/** A kube-apiserver and its etcd, with nothing else. Its `api` has an administrator's rights. */
export interface ControlPlane extends Connection {
  url: string;
  certificate: string;
  token: string;
  /** Aborted with the cause if either server exits before `stop`. */
  died: AbortSignal;
  stop(): Promise<void>;
}

type Server = Pick<RunningProcess, 'exited' | 'stop'>;
/** Starts one server, whose exit is then the control plane's death. */
type Supervise = <T extends Server>(name: string, start: (onLine: (line: string) => void) => Promise<T>) => Promise<T>;

const LOG_LINES = 6;
const LOG_LINE_LENGTH = 300;

/** What processes and containers have in common. `launch` starts both servers and returns the API's URL. */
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
      if (state !== 'stopped') death.abort(obituary(name, how, log, state === 'ready'));
    });
    return server;
  };

  async function stopServers() {
    state = 'stopped';
    // Their data is thrown away, so there is nothing to shut down gracefully for.
    for (const server of servers.splice(0)) await server.stop(0);
  }

  try {
    const url = await launch(supervise);
    const access = { ca: certificate, servername: 'localhost', headers: { authorization: `Bearer ${token}` } };
    await untilReady(
      connect({ url, credentials: () => access }),
      AbortSignal.any([death.signal, signal ?? death.signal]),
    );
    state = 'ready';
    const connection = connect({ url, credentials: () => access, died: death.signal });
    const stop = () => stopServers().finally(connection.close);
    return { ...connection, url, certificate, token, died: death.signal, stop };
  } catch (error) {
    const cause = death.signal.reason ?? error;
    await stopServers();
    throw cause;
  }
}

async function untilReady({ send, close }: Connection, signal: AbortSignal) {
  const answers = (path: string) =>
    send({ method: 'GET', url: new URL(path, 'https://cluster'), headers: {}, signal }).then(
      ({ status }) => status === 200,
      () => false,
    );
  const isReady = async () => (await answers('/readyz')) && answers('/api/v1/namespaces/default');
  await poll('kube-apiserver to become ready', isReady, signal).finally(close);
}

function obituary(name: string, how: string, log: string[], wasReady: boolean): Error {
  const lastWords = `Its last lines:\n${log.map((line) => `  ${line}`).join('\n') || '  (none)'}`;
  if (wasReady) {
    return new Error(`${name} died (${how}). If it ran out of memory, run again with fewer --jobs. ${lastWords}`);
  }
  const fix = log.some((line) => line.includes('address already in use'))
    ? 'Another program took its port; run again.'
    : 'Check that it is a supported release (see docs/clusters.md) for this machine.';
  return new UsageError(`${name} exited while starting (${how}). ${fix} ${lastWords}`);
}
