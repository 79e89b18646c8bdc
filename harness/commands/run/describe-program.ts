import { open, stat } from 'node:fs/promises';
import { basename, isAbsolute } from 'node:path';
import type { FileRecord, ProgramRecord } from '../../judge/journal.ts';
import { UsageError } from '../../model/usage-error.ts';
import { digestOfFile } from '../../system/files/digest-of-file.ts';
import { createScrubber } from '../../system/secrets/scrubber.ts';
import type { ExternalController } from '../../world/controllers/external.ts';
import { pluginOf } from '../../world/plugins/plugin-platform.ts';
import { digestOfData } from '../certify/canonical.ts';
import type { Subject } from './subjects.ts';

const described = new WeakMap<object, Promise<ProgramRecord>>();

/** Says which program is under test, without its secrets. The reference has none. A binary is read only once. */
export async function describeProgram(
  { controller, platform }: Subject,
  image?: string,
): Promise<ProgramRecord | undefined> {
  if (!('program' in controller)) return undefined;
  const external = controller as ExternalController;
  const plugin = pluginOf(platform);
  const record =
    described.get(external.program) ??
    describe(external, image, plugin && 'digest' in plugin ? plugin.digest : undefined);
  described.set(external.program, record);
  return record;
}

async function describe(controller: ExternalController, image?: string, plugin?: string): Promise<ProgramRecord> {
  const { program, definitions, options, features, loop, quietLoops, horizonMs, patienceMs } = controller;
  const scrub = createScrubber(controller.secrets).data;
  const [executable = '', ...flags] = program.command;
  const runs = image ? { image: await describeImage(image) } : { binary: await describeBinary(executable) };
  const files = await Promise.all(flags.map((flag) => (image ? undefined : fileNamedBy(flag))));
  // A file counts by its content and not by its path, which differs between the machines that run the shards.
  const portable = flags.map((flag, index) => (files[index] ? flag.replace(pathIn(flag), files[index].digest) : flag));
  const settings = scrub({ flags: portable, env: program.env, files: program.files, options });
  return {
    ...runs,
    arguments: files.flatMap((file) => (file ? { ...file, name: scrub(file.name) } : [])),
    ...(!image && (await isInterpreted(executable)) && { importsUncovered: true }),
    flags: scrub(flags),
    settingsDigest: digestOfData({
      ...{ ...settings, aged: scrub(program.aged?.shortened), certificate: program.certificate },
      ...(program.ifReplicated && { ifReplicated: scrub(program.ifReplicated) }),
      ...(program.timerSlackMs !== undefined && { timerSlackMs: program.timerSlackMs }),
      ...{ definitions, plugin, features, loop, quietLoops, horizonMs, patienceMs },
    }),
  };
}

/** Programs that run code from other files, or that only start another program. */
const INTERPRETER = /^(node(js)?|deno|bun|python|pypy|uv|ruby|perl|php|java|dotnet|go|env|(ba|da|z)?sh)[\d.]*$/;

async function isInterpreted(executable: string): Promise<boolean> {
  if (INTERPRETER.test(basename(executable))) return true;
  const file = await open(executable);
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0).finally(() => file.close());
  return buffer.toString() === '#!';
}

const pathIn = (flag: string) => flag.replace(/^-[\w-]+=/, '');

/** The controller runs in a scratch folder, so only an absolute path in its arguments can name a file on this machine. */
async function fileNamedBy(flag: string): Promise<FileRecord | undefined> {
  const path = pathIn(flag);
  try {
    return isAbsolute(path) && (await stat(path)).isFile() ? await describeFile(path) : undefined;
  } catch {
    return undefined;
  }
}

const describeBinary = (path: string) =>
  describeFile(path).catch(({ code }) => {
    throw new UsageError(
      `${path}: this cannot be read (${code}), so its digest cannot be recorded. Run chmod +r on it.`,
    );
  });

async function describeFile(path: string): Promise<FileRecord> {
  return { name: basename(path), digest: await digestOfFile(path) };
}

async function describeImage(name: string) {
  const { prepareImage } = await import('../../system/processes/container-engine.ts');
  const { Id, RepoDigests } = await prepareImage(name, '--image');
  // Podman gives the id without its algorithm.
  return { name, digest: Id.replace(/^(sha256:)?/, 'sha256:'), repoDigests: RepoDigests ?? [] };
}
