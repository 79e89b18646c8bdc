import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort } from '../../../system/processes/free-port.ts';
import { makeScratchDirectory } from '../../../system/processes/scratch-directory.ts';
import { startProcess } from '../../../system/processes/start-process.ts';
import { type ControlPlane, runControlPlane } from './control-plane.ts';
import { createCredentials } from './credentials.ts';
import { findBinaries } from './find-binaries.ts';
import { apiServerFlags, etcdFlags, SERVER_ENV } from './flags.ts';

interface LocalOptions {
  /** Flags for kube-apiserver, as `--name=value`. Each replaces the default of the same name. */
  flags?: readonly string[];
  /** Where to look for the binaries. */
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

/** Starts etcd and kube-apiserver as processes on loopback. */
export async function startLocalControlPlane({ flags = [], env, signal }: LocalOptions = {}): Promise<ControlPlane> {
  const { etcd, apiServer } = findBinaries(env);
  const credentials = await createCredentials();
  const scratch = await makeScratchDirectory();
  try {
    for (const [name, text] of Object.entries(credentials.files)) await writeFile(join(scratch.path, name), text);
    const layout = {
      secrets: scratch.path,
      data: join(scratch.path, 'etcd'),
      bindAddress: '127.0.0.1',
      apiPort: await freePort(),
      etcdPort: await freePort(),
      peerPort: await freePort(),
    };
    const run = (command: string[]) => async (onLine: (line: string) => void) => {
      const { exited, stop } = await startProcess({ command, env: SERVER_ENV, cwd: scratch.path, onLine });
      return { exited, kill: () => stop(0) };
    };
    const plane = await runControlPlane(
      credentials,
      async (supervise) => {
        await supervise('etcd', run([etcd, ...etcdFlags(layout)]));
        await supervise('kube-apiserver', run([apiServer, ...overriding(apiServerFlags(layout), flags)]));
        return `https://127.0.0.1:${layout.apiPort}`;
      },
      signal,
    );
    return { ...plane, stop: () => plane.stop().finally(scratch.remove) };
  } catch (error) {
    await scratch.remove();
    throw error;
  }
}

/** The server adds up a list flag that is given twice, so a later one cannot simply win. */
function overriding(defaults: string[], flags: readonly string[]): string[] {
  const nameOf = (flag: string) => flag.split('=')[0];
  return [...defaults.filter((flag) => !flags.map(nameOf).includes(nameOf(flag))), ...flags];
}
