import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { KubeObject } from '../../../fakes/kubernetes/api.ts';
import { toMs } from '../../contract/duration.ts';
import type { Role } from '../../model/event.ts';
import { withImpliedFeatures } from '../../model/features.ts';
import { LIMITS } from '../../model/limits.ts';
import { TIMEOUTS } from '../../model/timeouts.ts';
import { UsageError } from '../../model/usage-error.ts';
import { findYaml } from '../../system/files/find-yaml.ts';
import { readText } from '../../system/files/read-text.ts';
import { parseYaml } from '../../system/files/read-yaml.ts';
import { findProgram } from '../../system/processes/find-program.ts';
import type { ClockOptions } from '../time/choose-clock.ts';
import { clockObstacleOf } from '../time/fast-forward/clock-obstacle.ts';
import { attachProcess, type Program } from './attach-process.ts';
import type { Controller } from './controller.ts';
import { problemAt, type ResolvedFile } from './controller-file.ts';
import { flagName, knownFlags } from './known-flags.ts';
import type { Launcher } from './launcher.ts';
import { processLauncher } from './process-launcher.ts';
import { UnknownVariable } from './template.ts';

/** What the command line adds to a Controller file. */
export interface Overrides {
  binary?: string;
  image?: string;
  gatewayAddress?: string;
  crds?: string;
  clock?: ClockOptions['clock'];
}

export interface ExternalController extends Controller {
  program: Program;
}

export function identityOf(file: ResolvedFile): { role: Role; platform: string } {
  const { role, platform } = file;
  if (role && platform) return { role, platform };
  const key = role ? 'platform' : 'role';
  throw problemAt(file, key, `${key}: this is required. Add it, or extend a preset.`);
}

/**
 * Builds a controller from its file. All that can be checked before a run is checked here, so that a wrong path gives
 * one usage error instead of an `error` verdict for every contract.
 */
export async function externalController(file: ResolvedFile, overrides: Overrides): Promise<ExternalController> {
  const { crds } = overrides;
  const { role, platform } = identityOf(file);
  const { launcher, executable, env, clockObstacle } = await launcherOf(file, overrides);
  const secrets = (file.secrets ?? []).map((name) => {
    const value = file.env?.[name] ?? process.env[name];
    if (value) return { name, value, inFile: file.env?.[name] !== undefined };
    throw problemAt(file, 'secrets', `the secret ${name} is neither under \`env\` nor in your environment. Set it.`);
  });
  const elects = Boolean(file.argsIfReplicated?.length);
  const program = {
    ...(await commandsOf(file, launcher, executable)),
    env: { ...env, ...file.env, ...Object.fromEntries(secrets.map(({ name, value }) => [name, value])) },
    secrets,
    files: file.files ?? {},
    certificate: file.certificate,
    ...(elects && { ifReplicated: file.argsIfReplicated }),
    ...(file.timerSlack && { timerSlackMs: toMs(file.timerSlack) }),
  };
  const folder = crds ?? file.crds;
  if (folder === undefined && file.needsCrds) {
    throw new UsageError(`The controller "${file.name}" needs its own CRDs. Add --crds FOLDER. ${file.needsCrds}`);
  }
  if (folder !== undefined && !existsSync(folder)) {
    const message = `there is no folder ${folder}. Check the path.`;
    throw crds ? new UsageError(`--crds: ${message}`) : problemAt(file, 'crds', message);
  }
  return {
    name: file.name,
    role,
    platform,
    features: withImpliedFeatures([
      ...new Set([...(file.features ?? []), ...(elects ? ['leader-election' as const] : [])]),
    ]),
    options: file.options ?? {},
    definitions: folder === undefined ? [] : readDefinitions(folder),
    isReference: false,
    inProcess: false,
    clockObstacle,
    horizonMs: file.horizon ? toMs(file.horizon) : TIMEOUTS.horizon,
    limitsFromFlags: program.command.some((argument) => /\$\{POOL_(MIN|MAX)\}/.test(argument)),
    loop: file.loop ?? (role === 'autoscaler' ? 'reads' : 'probe'),
    quietLoops: file.quietLoops ?? 5,
    patienceMs: file.patience ? toMs(file.patience) : TIMEOUTS.patience,
    secrets: secrets.map(({ value }) => value),
    program,
    attach: (link) => attachProcess(program, link, launcher).catch((error) => Promise.reject(withPlace(error, file))),
  };
}

async function commandsOf(
  file: ResolvedFile,
  launcher: Launcher,
  executable: string[],
): Promise<Pick<Program, 'command' | 'aged'>> {
  const { argsIfKnown = [], argsIfAged = [], args = [] } = file;
  const known = argsIfKnown.length > 0 ? await knownFlags(launcher, executable) : new Set();
  const head = [
    ...executable,
    ...(file.command?.slice(1) ?? []),
    ...argsIfKnown.filter((flag) => known.has(flagName(flag))),
  ];
  const command = [...head, ...args];
  const given = new Set(command.map(flagName));
  const shortened = argsIfAged.filter(
    (flag) => !given.has(flagName(flag)) && (known.size === 0 || known.has(flagName(flag))),
  );
  return { command, ...(shortened.length > 0 && { aged: { command: [...head, ...shortened, ...args], shortened } }) };
}

function withPlace(error: unknown, file: ResolvedFile): unknown {
  if (!(error instanceof UnknownVariable)) return error;
  const keys = ['command', 'args', 'argsIfKnown', 'argsIfAged', 'argsIfReplicated', 'env', 'files'] as const;
  const key = keys.find((one) => JSON.stringify(file[one] ?? '').includes(`\${${error.variable}}`)) ?? 'name';
  return new UnknownVariable(problemAt(file, key, error.message).message, error.variable);
}

interface Located {
  launcher: Launcher;
  executable: string[];
  /** The variables that its image would have given it. */
  env?: Record<string, string>;
  clockObstacle?: string;
}

async function launcherOf(file: ResolvedFile, { binary, image, gatewayAddress, clock }: Overrides): Promise<Located> {
  if (image === undefined) {
    if (gatewayAddress !== undefined) throw new UsageError('--gateway-address applies to --image only. Remove it.');
    const program = locate(file, binary);
    return { launcher: processLauncher, executable: [program], clockObstacle: await clockObstacleOf(program) };
  }
  if (binary !== undefined) throw new UsageError('--binary and --image each name the program. Give one of them.');
  if (clock === 'fast-forward') {
    const { path, args, env, remove } = await (
      await import('../../system/processes/copy-entrypoint.ts')
    ).copyEntrypoint(image);
    process.once('beforeExit', remove);
    return { launcher: processLauncher, executable: [path, ...args], env, clockObstacle: await clockObstacleOf(path) };
  }
  const clockObstacle = 'it runs in a container. With --clock fast-forward its binary is run outside the container';
  return {
    ...(await (await import('./container-launcher.ts')).containerLauncher(image, gatewayAddress)),
    clockObstacle,
  };
}

function locate(file: ResolvedFile, binary: string | undefined): string {
  const program = binary ?? file.command?.[0];
  if (program === undefined) {
    throw new UsageError(
      `The controller "${file.name}" names no program. Add --binary PATH or --image NAME, or give it a \`command\`.`,
    );
  }
  const isPath = program.includes('/') || (binary !== undefined && existsSync(program));
  const found = isPath
    ? findProgram(basename(program), dirname(resolve(program)))
    : findProgram(program, process.env.PATH);
  if (found) return found;
  const cause = !isPath
    ? 'is not on PATH. Give its path, as in ./name'
    : existsSync(program)
      ? 'is not an executable file. Run chmod +x on it'
      : 'does not exist. Build it, or correct the path';
  throw binary ? new UsageError(`--binary: ${program} ${cause}.`) : problemAt(file, 'command', `${program} ${cause}.`);
}

function readDefinitions(folder: string): KubeObject[] {
  const objects = findYaml(folder).flatMap((file) =>
    parseYaml(readText(file, 16 * LIMITS.yamlBytes), file, { anyDepth: true }),
  );
  const definitions = objects
    .map(({ data }) => data as KubeObject)
    .filter(({ kind }) => kind === 'CustomResourceDefinition');
  if (definitions.length === 0) throw new UsageError(`${folder}: this folder holds no CustomResourceDefinition.`);
  return definitions;
}
