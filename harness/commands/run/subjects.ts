import { ROLES, type Role } from '../../model/event.ts';
import { UsageError } from '../../model/usage-error.ts';
import { didYouMean } from '../../system/files/did-you-mean.ts';
import type { Source } from '../../system/files/read-yaml.ts';
import { validate } from '../../system/files/validate.ts';
import { loadControllerFile, problemAt, type ResolvedFile } from '../../world/controllers/controller-file.ts';
import { externalController, identityOf } from '../../world/controllers/external.ts';
import {
  listDefects,
  REFERENCE,
  REFERENCE_PLATFORMS,
  REFERENCE_PROCESS,
  referenceController,
  selectsReference,
} from '../../world/controllers/reference.ts';
import { BUILT_IN_PLATFORMS } from '../../world/platforms/built-in.ts';
import type { Platform } from '../../world/platforms/platform.ts';
import { withStack } from './stack.ts';
import type { Subject, SubjectOptions } from './subject.ts';

export type { Subject, SubjectOptions };

/**
 * Resolves the flags to subjects. A Controller file gives one subject. The reference gives one for each of `roles` on
 * each platform that it supports.
 */
export async function subjectsOf(options: SubjectOptions, roles: readonly Role[] = ROLES): Promise<Subject[]> {
  const isReference = selectsReference(options.controller ?? REFERENCE);
  const subjects = isReference ? await referenceSubjects(options, roles) : [await externalSubject(options)];
  return withStack(subjects, options, externalSubject);
}

async function externalSubject(options: SubjectOptions): Promise<Subject> {
  if (options.defect)
    throw new UsageError('--defect applies to the reference only. Remove it, or remove --controller.');

  const file = loadControllerFile(`${options.controller}`);
  const platform = await platformOf(file, options.plugin);
  if (options.platform && options.platform !== platform.name) {
    throw new UsageError(
      `--platform ${options.platform}: the controller "${file.name}" is for ${platform.name}. Remove the flag.`,
    );
  }
  if (file.needsRealCluster && (options.cluster ?? 'embedded') === 'embedded') {
    throw new UsageError(
      `The controller "${file.name}" needs a real API server: ${file.needsRealCluster} Add --cluster local, with kube-apiserver ` +
        'and etcd on PATH or in KUBEBUILDER_ASSETS. `scalesafe doctor` says how to get them.',
    );
  }
  return { controller: await externalController(file, options), platform };
}

export async function platformOf(file: ResolvedFile, plugin?: string): Promise<Platform> {
  const { role, platform: name } = identityOf(file);
  const builtIn = Object.hasOwn(BUILT_IN_PLATFORMS, name) ? BUILT_IN_PLATFORMS[name] : undefined;
  const platform =
    (plugin ?? file.plugin) === undefined
      ? await builtIn?.()
      : await (await import('../../world/plugins/plugin-platform.ts')).loadPlatform(file, plugin);
  if (!platform)
    throw problemAt(
      file,
      'platform',
      `there is no platform "${name}".${didYouMean(name, Object.keys(BUILT_IN_PLATFORMS))} For one of your own, add \`plugin\`.`,
    );
  if (!platform.roles.includes(role))
    throw problemAt(file, 'role', `${name} has no role ${role}. Use ${platform.roles.join(' or ')}.`);
  if (platform.options) {
    const source =
      file.sources.find(({ data }) => Object.hasOwn(data as object, 'options')) ?? (file.sources[0] as Source);
    const error: Source['error'] = (problems) =>
      source.error(problems.map((one) => ({ ...one, path: ['options', ...one.path] })));
    validate(platform.options, { ...source, error }, file.options ?? {});
  } else if (Object.keys(file.options ?? {}).length > 0)
    throw problemAt(file, 'options', `${name} has no options. Remove them.`);
  return platform;
}

async function referenceSubjects(options: SubjectOptions, roles: readonly Role[]): Promise<Subject[]> {
  const { defect, platform: only } = options;
  const stray = (['binary', 'image', 'crds', 'plugin'] as const).find((flag) => options[flag] !== undefined);
  if (stray)
    throw new UsageError(
      `--${stray} needs --controller, with a preset or a file. \`scalesafe list controllers\` shows the presets.`,
    );
  if (only && !Object.hasOwn(BUILT_IN_PLATFORMS, only)) {
    throw new UsageError(
      `--platform: the reference has no platform "${only}".${didYouMean(only, Object.keys(BUILT_IN_PLATFORMS))}`,
    );
  }
  const defects = defect === undefined ? [] : await listDefects();
  const flaw = defects.find(({ name }) => name === defect);
  if (defect !== undefined && !flaw) {
    const hint =
      didYouMean(
        defect,
        defects.map(({ name }) => name),
      ) || ' `scalesafe list defects` shows them.';
    throw new UsageError(`--defect: there is no defect "${defect}".${hint}`);
  }
  if (flaw && only && !flaw.platforms.includes(only)) {
    throw new UsageError(
      `--defect ${defect} does not apply on ${only}. Use --platform ${flaw.platforms.join(' or ')}.`,
    );
  }

  const subjects: Subject[] = [];
  for (const role of roles.filter((one) => one === (flaw?.role ?? one))) {
    for (const name of (flaw?.platforms ?? REFERENCE_PLATFORMS[role]).filter((one) => one === (only ?? one))) {
      const platform = await BUILT_IN_PLATFORMS[name]?.();
      if (!platform?.roles.includes(role)) continue;
      const asProcess = options.controller === REFERENCE_PROCESS;
      subjects.push({ platform, controller: await referenceController({ role, platform: name, defect, asProcess }) });
    }
  }
  return subjects;
}
