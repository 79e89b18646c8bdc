import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { makeScratchDirectory } from '../../system/processes/scratch-directory.ts';
import { startProcess } from '../../system/processes/start-process.ts';
import { type Launcher, maxLineLength } from './launcher.ts';

export const processLauncher: Launcher = {
  async open() {
    const { path, remove } = await makeScratchDirectory();
    return {
      path,
      env: { PATH: process.env.PATH ?? '' },
      async write(name, text) {
        await mkdir(dirname(join(path, name)), { recursive: true });
        await writeFile(join(path, name), text);
      },
      async launch(command, env, onLine) {
        const { pid, exited, signal, stop } = await startProcess({
          command,
          env,
          cwd: path,
          maxLineLength,
          onLine,
          wholeFamily: true,
        });
        return {
          pid,
          exited,
          kill: () => stop(0),
          pause: async () => signal('SIGSTOP'),
          resume: async () => signal('SIGCONT'),
        };
      },
      close: remove,
    };
  },
};
