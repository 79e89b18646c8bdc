import { randomUUID } from 'node:crypto';
import { PassThrough, type Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { GenericContainer, type WaitStrategy } from 'testcontainers';
import { UsageError } from '../../model/usage-error.ts';
import { findEngine, isOnThisMachine, OWNER_LABEL } from './container-engine.ts';
import { OWNER } from './owner.ts';
import { readLines } from './read-lines.ts';

export interface ContainerOptions {
  /** Made ready by `prepareImage`. */
  image: string;
  /** The program and its arguments, in place of the image's own. */
  command: string[];
  env: Record<string, string>;
  /** Text by absolute path, or a writable folder if that ends in a slash. Copied, so the engine may be elsewhere. */
  files: Record<string, string>;
  /** Writable, and held in memory. */
  scratch: string;
  network?: string;
  /** Published on the engine's loopback, unless the engine is elsewhere. */
  port?: number;
  /** Longer lines are cut. */
  maxLineLength?: number;
  onLine(line: string): void;
}

interface RunningContainer {
  id: string;
  /** Says how it ended, once it has been removed. Never rejects. */
  exited: Promise<string>;
  kill(): Promise<void>;
  pause(): Promise<void>;
  resume(): Promise<void>;
  /** Where `port` is reached, as host:port. */
  address?: string;
}

/** Callers wait for readiness themselves, and can then tell a slow start from an exit. */
const NO_WAIT: WaitStrategy = {
  waitUntilReady: async () => {},
  withStartupTimeout: () => NO_WAIT,
  isStartupTimeoutSet: () => true,
  getStartupTimeout: () => 0,
};

class Container extends GenericContainer {
  publish(port: number, hostIp: string) {
    this.withExposedPorts(port);
    this.hostConfig.PortBindings = { [`${port}/tcp`]: [{ HostIp: hostIp, HostPort: '0' }] };
  }
}

/** Starts an unprivileged container that behaves like a process, and is removed as soon as it ends. */
export async function startContainer(options: ContainerOptions): Promise<RunningContainer> {
  const engine = await findEngine();
  const { dockerode } = engine.container;
  const { host } = engine.info.containerRuntime;
  const isHere = isOnThisMachine(engine);
  // The container is removed by its name, because a start that fails does not give us its id.
  const name = `scalesafe-${randomUUID()}`;
  const definition = define(options).withName(name);
  if (options.port) definition.publish(options.port, isHere ? '127.0.0.1' : '');
  // A failure to remove is ignored: if the engine has gone, the next command that reaches it removes the container.
  const remove = () => dockerode.getContainer(name).remove({ force: true, v: true }).catch(String);

  try {
    const started = await definition.start();
    const container = dockerode.getContainer(started.getId());
    const output = (await container.logs({ follow: true, stdout: true, stderr: true })) as Readable;
    const streams = [new PassThrough(), new PassThrough()] as const;
    for (const stream of streams) readLines(stream, options.onLine, options.maxLineLength);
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

    // Pausing or resuming a container that has ended is no error here, because `exited` reports the end.
    const unlessGone = (error: { statusCode?: number }) => {
      if (error.statusCode !== 404 && error.statusCode !== 409) throw error;
    };
    const pause = () => container.pause().catch(unlessGone);
    const resume = () => container.unpause().catch(unlessGone);
    async function kill() {
      await remove();
      await exited;
    }
    const address = options.port ? `${isHere ? '127.0.0.1' : host}:${started.getMappedPort(options.port)}` : undefined;
    return { id: container.id, address, exited, kill, pause, resume };
  } catch (error) {
    await remove();
    throw new UsageError(
      `Cannot start a container from ${options.image}: ${(error as Error).message.trim()}. ` +
        `Check that it holds ${options.command[0]}, built for the engine's architecture.`,
    );
  }
}

function define({ image, command, env, files, scratch, network }: ContainerOptions): Container {
  const container = new Container(image)
    .withEntrypoint(command.slice(0, 1))
    .withCommand(command.slice(1))
    .withEnvironment(env)
    .withCopyContentToContainer(
      Object.entries(files).map(([target, content]) => ({
        target,
        content,
        mode: target.endsWith('/') ? 0o777 : 0o644,
      })),
    )
    .withTmpFs({ [scratch]: 'rw,mode=1777' })
    .withSecurityOpt('no-new-privileges')
    .withDroppedCapabilities('ALL')
    // Upstream's kube-apiserver binary carries this file capability, and cannot be executed without it.
    .withAddedCapabilities('NET_BIND_SERVICE')
    .withLabels({ [OWNER_LABEL]: OWNER })
    // The reaper of testcontainers would need a further image, and the engine's socket mounted.
    .withAutoCleanup(false)
    .withWaitStrategy(NO_WAIT);
  if (network) container.withNetworkMode(network);
  return container;
}
