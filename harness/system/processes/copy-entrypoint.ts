import { createWriteStream } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join, posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { extract } from 'tar-stream';
import { UsageError } from '../../model/usage-error.ts';
import { findEngine, OWNER_LABEL, prepareImage } from './container-engine.ts';
import { OWNER } from './owner.ts';
import { makeScratchDirectory } from './scratch-directory.ts';
import { whyNotStatic } from './why-not-static.ts';

interface CopiedEntrypoint {
  /** The copy. It has the name by which the image calls the program, since some programs act on their name. */
  path: string;
  /** The arguments that follow the program in the image's entrypoint. */
  args: string[];
  /** The image's environment, without `PATH` and `HOME`, which name places inside it. */
  env: Record<string, string>;
  remove(): Promise<void>;
}

interface Container {
  getArchive(options: { path: string }): Promise<NodeJS.ReadableStream>;
}

/** What Docker searches when an image sets no `PATH`. */
const DEFAULT_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
/** As many as Linux follows. */
const MAX_LINKS = 40;

/**
 * Copies an image's program (its entrypoint, or else its command) into a scratch folder, so that it can run as a child
 * process. Nothing in the image is run. Throws a `UsageError` unless the program is one static executable for this
 * machine. No container is left either way.
 */
export async function copyEntrypoint(image: string, signal?: AbortSignal): Promise<CopiedEntrypoint> {
  const { Entrypoint, Cmd, Env, WorkingDir } = (await prepareImage(image, '--image', signal)).Config;
  const [program, ...args] = [(Entrypoint?.length ? Entrypoint : Cmd) ?? []].flat();
  if (!program) throw new UsageError(`--image: ${image} names no program. Give it an ENTRYPOINT.`);
  const variables: Record<string, string> = Object.fromEntries((Env ?? []).map((entry) => entry.split(/=(.*)/s, 2)));
  const { PATH = DEFAULT_PATH, HOME: _, ...env } = variables;
  const candidates = (name: string) =>
    (name.includes('/') ? [''] : PATH.split(':')).map((folder) => posix.resolve('/', WorkingDir ?? '', folder, name));
  const refusal = (cause: string) =>
    new UsageError(
      `--image: cannot run the program of ${image} outside it: ${cause}. ` +
        'Make one static executable its ENTRYPOINT, or give the program with --binary.',
    );

  const { dockerode } = (await findEngine()).container;
  const container = await dockerode.createContainer({ Image: image, Labels: { [OWNER_LABEL]: OWNER } });
  let scratch: Awaited<ReturnType<typeof makeScratchDirectory>> | undefined;
  try {
    scratch = await makeScratchDirectory();
    const path = join(scratch.path, posix.basename(program));
    const save = (content: AsyncIterable<unknown>) =>
      pipeline(content, createWriteStream(path, { mode: 0o755 }), { signal });
    if (!(await findExecutable(container, candidates(program), save))) throw refusal(`it has no executable ${program}`);
    const fault = await whyNotStatic(path);
    if (fault) throw refusal(`${program} ${fault}`);
    // A wrapper such as tini is static too, but outside the image it would start a program of this machine's.
    for (const arg of args.filter((word) => !word.startsWith('-'))) {
      if (await findExecutable(container, candidates(arg))) throw refusal(`${program} starts another program, ${arg}`);
    }
    return { path, args, env, remove: scratch.remove };
  } catch (error) {
    await scratch?.remove();
    signal?.throwIfAborted();
    throw error instanceof UsageError ? error : refusal((error as Error).message.trim());
  } finally {
    // If the engine has gone, the next command that reaches it removes the container.
    await container.remove({ force: true, v: true }).catch(() => {});
  }
}

type Save = (content: AsyncIterable<unknown>) => Promise<void>;

/** Whether one of the paths leads to an executable file. The content of the first that does is given to `save`. */
async function findExecutable(container: Container, paths: string[], save?: Save): Promise<boolean> {
  for (const path of paths) if (await readExecutable(container, path, save)) return true;
  return false;
}

async function readExecutable(container: Container, path: string, save?: Save, links = 0): Promise<boolean> {
  const archive = (await container.getArchive({ path }).catch((error) => {
    if (error.statusCode !== 404) throw error;
  })) as IncomingMessage | undefined;
  if (!archive) return false;
  const entries = extract();
  archive.on('error', (error) => entries.destroy(error)).pipe(entries as unknown as NodeJS.WritableStream);
  try {
    // The first entry is the path itself. Any others are the contents of a folder.
    for await (const entry of entries) {
      const { type, mode = 0, linkname } = entry.header;
      if (type === 'symlink') {
        const target = resolvedLink(archive) ?? posix.resolve(posix.dirname(path), linkname ?? '');
        return links < MAX_LINKS && (await readExecutable(container, target, save, links + 1));
      }
      if (type !== 'file' || (mode & 0o111) === 0) return false;
      await save?.(entry);
      return true;
    }
    return false;
  } finally {
    archive.destroy();
  }
}

/**
 * Docker says where a link leads. Unlike the link's own text, that is right when its folder is a link too, as /bin
 * often is.
 */
function resolvedLink({ headers }: IncomingMessage): string | undefined {
  const stat = headers['x-docker-container-path-stat'];
  const target = stat && JSON.parse(Buffer.from(String(stat), 'base64').toString()).linkTarget;
  return typeof target === 'string' && posix.isAbsolute(target) ? target : undefined;
}
