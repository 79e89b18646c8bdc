import { UsageError } from '../../model/usage-error.ts';
import { prepareImage } from '../../system/processes/container-engine.ts';
import { startContainer } from '../../system/processes/start-container.ts';
import { addressForContainers } from './address-for-containers.ts';
import { type Launcher, maxLineLength } from './launcher.ts';

const HOME = '/scalesafe';

/** Gets the image, and finds the program in it: its entrypoint, or else its command. */
export async function containerLauncher(
  image: string,
  gatewayAddress?: string,
): Promise<{ launcher: Launcher; executable: string[] }> {
  const address = await addressForContainers(gatewayAddress);
  const { Entrypoint, Cmd } = (await prepareImage(image, '--image')).Config;
  const executable = [(Entrypoint?.length ? Entrypoint : Cmd) ?? []].flat();
  if (executable.length === 0) throw new UsageError(`--image: ${image} names no program. Give it an ENTRYPOINT.`);

  async function open(): ReturnType<Launcher['open']> {
    const files: Record<string, string> = { [`${HOME}/`]: '' };
    return {
      path: HOME,
      env: {},
      async write(name, text) {
        files[`${HOME}/${name}`] = text;
      },
      // Each start is a new container, as it is in a pod.
      launch: (command, env, onLine) =>
        startContainer({ image, command, env, files, scratch: '/tmp', maxLineLength, onLine }),
      close: async () => {},
    };
  }
  return { launcher: { address, open }, executable };
}
