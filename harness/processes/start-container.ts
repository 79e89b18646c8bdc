import { PassThrough, type Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { GenericContainer, type WaitStrategy } from 'testcontainers';
import { UsageError } from '../usage-error.ts';
import { findEngine, OWNER_LABEL } from './container-engine.ts';
import { OWNER } from './owner.ts';
import { readLines } from './read-lines.ts';
import type { RunningProcess } from './start-process.ts';

export interface ContainerOptions {
  /** Made ready by `prepareImage`. */
  image: string;
  /** In place of the image's own. */
  entrypoint?: string[];
  args: string[];
  env: Record<string, string>;
  /** Text by absolute path. Copied in, not mounted, so that an engine on another machine works too. */
  files: Record<string, string>;
  /** Writable, and held in memory. */
  scratch: string;
  network?: string;
  /** Published on the engine's loopback, unless the engine is elsewhere. */
  port?: number;
  onLine(line: string): void;
}

export interface RunningContainer extends Pick<RunningProcess, 'exited' | 'signal' | 'stop'> {
  id: string;
  /** Where `port` is reached, as host:port. */
  address?: string;
}

const DEFAULT_GRACE_MS = 2000;

/** Callers wait for readiness themselves, and can then tell a slow start from an exit. */
const NO_WAIT: WaitStrategy = {
  waitUntilReady: async () => {},
  withStartupTimeout: () => NO_WAIT,
  isStartupTimeoutSet: () => true,
  getStartupTimeout: () => 0,
};

class Container extends GenericContainer {
  id?: string;

  publish(port: number, hostIp: string) {
    this.withExposedPorts(port);
    this.hostConfig.PortBindings = { [`${port}/tcp`]: [{ HostIp: hostIp, HostPort: '0' }] };
  }

  protected override async containerCreated(id: string) {
    this.id = id;
  }
}

/** Starts an unprivileged container that behaves like a process, and is removed as soon as it ends. */
export async function startContainer(options: ContainerOptions): Promise<RunningContainer> {
  const engine = await findEngine();
  const { dockerode } = engine.container;
  const { host } = engine.info.containerRuntime;
  const isHere = host === 'localhost' || host === '127.0.0.1';
  const definition = define(options);
  if (options.port) definition.publish(options.port, isHere ? '127.0.0.1' : '');
  // If the engine has gone, the next command that finds it clears the container.
  const remove = async (id = definition.id) =>
    id && (await dockerode.getContainer(id).remove({ force: true, v: true }).catch(String));

  try {
    const started = await definition.start();
    const container = dockerode.getContainer(started.getId());
    const output = (await container.logs({ follow: true, stdout: true, stderr: true })) as Readable;
    const streams = [new PassThrough(), new PassThrough()] as const;
    for (const stream of streams) readLines(stream, options.onLine);
    dockerode.modem.demuxStream(output, ...streams);
    const drained = finished(output)
      .catch(() => {})
      .then(() => Promise.all(streams.map((stream) => finished(stream.end()))));
    const exited = Promise.all([container.wait(), drained])
      .then(
        ([{ StatusCode }]) => `exit code ${StatusCode}`,
        (error: Error) => `the container engine went away: ${error.message}`,
      )
      .finally(() => remove());

    // In order, because each is a request of its own. One that fails has found the container gone.
    let signalled: Promise<unknown> = Promise.resolve();
    const signal = (name: NodeJS.Signals) => {
      signalled = signalled.then(() => container.kill({ signal: name })).catch(() => {});
    };
    async function stop(graceMs = DEFAULT_GRACE_MS) {
      signal('SIGTERM');
      signal('SIGCONT');
      const timer = setTimeout(() => signal('SIGKILL'), graceMs);
      await exited;
      clearTimeout(timer);
    }
    const address = options.port ? `${isHere ? '127.0.0.1' : host}:${started.getMappedPort(options.port)}` : undefined;
    return { id: container.id, address, exited, signal, stop };
  } catch (error) {
    await remove();
    throw new UsageError(`Cannot start a container from ${options.image}: ${(error as Error).message.trim()}.`);
  }
}

function define({ image, entrypoint, args, env, files, scratch, network }: ContainerOptions): Container {
  const container = new Container(image)
    .withCommand(args)
    .withEnvironment(env)
    .withCopyContentToContainer(Object.entries(files).map(([target, content]) => ({ target, content, mode: 0o444 })))
    .withTmpFs({ [scratch]: 'rw,mode=1777' })
    .withSecurityOpt('no-new-privileges')
    .withDroppedCapabilities('ALL')
    // Upstream's kube-apiserver binary carries this file capability, and cannot be executed without it.
    .withAddedCapabilities('NET_BIND_SERVICE')
    .withLabels({ [OWNER_LABEL]: OWNER })
    // The reaper of testcontainers would need a further image, and the engine's socket mounted.
    .withAutoCleanup(false)
    .withWaitStrategy(NO_WAIT);
  if (entrypoint) container.withEntrypoint(entrypoint);
  if (network) container.withNetworkMode(network);
  return container;
}
