import { type ContainerRuntimeClient, getContainerRuntimeClient, ImageName } from 'testcontainers';
import { UsageError } from '../../model/usage-error.ts';
import { hasEnded } from './owner.ts';

export const OWNER_LABEL = 'scalesafe.dev/owner';

type ImageDetails = Awaited<ReturnType<ContainerRuntimeClient['image']['inspect']>>;

/** An absent engine is noticed at once. This is for one that is there, but busy or waking in a virtual machine. */
const PATIENCE_MS = 60_000;
let swept: Promise<void> | undefined;

/** Finds the engine as testcontainers does: by `DOCKER_HOST`, its properties file, or the usual sockets. */
export async function findEngine(): Promise<ContainerRuntimeClient> {
  const { DOCKER_HOST } = process.env;
  const where = DOCKER_HOST ? ` at DOCKER_HOST (${DOCKER_HOST})` : '';
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    return await unlessAborted(getContainerRuntimeClient(), patience.signal);
  } catch {
    throw new UsageError(
      patience.signal.aborted
        ? `The container engine${where} has not answered in ${PATIENCE_MS / 1000} s. It may be starting, overloaded ` +
            'or out of reach. Try again once `docker info` answers.'
        : `No container engine answers${where}. Start Docker or Podman, or set DOCKER_HOST to its socket.`,
    );
  } finally {
    clearTimeout(timer);
  }
}

export function isOnThisMachine({ info }: ContainerRuntimeClient): boolean {
  return ['localhost', '127.0.0.1'].includes(info.containerRuntime.host);
}

/** Gets an image if the engine lacks it. The first call also removes the containers that killed runs left. */
export async function prepareImage(image: string, flag: string, signal?: AbortSignal): Promise<ImageDetails> {
  const engine = await findEngine();
  swept ??= sweep(engine);
  await swept;
  try {
    const name = ImageName.fromString(image);
    await unlessAborted(engine.image.pull(name), signal);
    // A pull that breaks off halfway does not throw.
    return await engine.image.inspect(name);
  } catch (error) {
    signal?.throwIfAborted();
    throw new UsageError(
      `The engine has no image ${image} and cannot pull it: ${(error as Error).message.trim()}. ` +
        `Load it into the engine, or name another with ${flag}.`,
    );
  }
}

async function sweep({ container: { dockerode } }: ContainerRuntimeClient) {
  const ours = await dockerode.listContainers({ all: true, filters: { label: [OWNER_LABEL] } });
  const abandoned = ours.filter(({ Labels }) => hasEnded(Labels[OWNER_LABEL] ?? ''));
  // Another command may be removing the same ones.
  await Promise.allSettled(abandoned.map(({ Id }) => dockerode.getContainer(Id).remove({ force: true, v: true })));
}

/** Rejects when the signal aborts. testcontainers accepts no signal, so the work itself carries on unobserved. */
function unlessAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}
