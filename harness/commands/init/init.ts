import { existsSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Role } from '../../model/event.ts';
import { UsageError } from '../../model/usage-error.ts';
import { bundled } from '../../system/files/bundled.ts';
import { didYouMean } from '../../system/files/did-you-mean.ts';
import { writeWhole } from '../../system/files/write-whole.ts';
import { loadControllerFile, presets } from '../../world/controllers/controller-file.ts';
import { BUILT_IN_PLATFORMS } from '../../world/platforms/built-in.ts';
import { sourceOf } from './source.ts';
import { controllerFile, emptyBaseline, gateArguments, type Project, sampleContract } from './templates.ts';
import { quoted, toolchainOf } from './toolchain.ts';
import { workflow } from './workflow.ts';

export interface InitOptions {
  role?: Role;
  platform?: string;
  /** A preset for the Controller file to extend. It determines the role and the platform. */
  controller?: string;
  binary?: string;
  crds?: string;
  /** The shell command that builds the controller in CI. */
  build?: string;
  /** The git URL or tarball from which CI installs scalesafe. */
  source?: string;
}

interface Initialised {
  files: string[];
  /** What has to be done by hand before the workflow can pass. */
  todo: string[];
  /** The command to run once the controller is built. */
  next: string;
}

/** Where kubebuilder, and then newer releases of Cluster API, keep CustomResourceDefinitions. */
const CRD_FOLDERS = ['config/crd/bases', 'core/config/crd/bases'];

/** The presets whose program has a server that can be neither turned off nor kept to loopback. */
const ON_EVERY_INTERFACE = ['cluster-api', 'karpenter/aws'];

/** Writes the files for a CI gate, or none if any of them already exists. */
export async function init(root: string, options: InitOptions): Promise<Initialised> {
  const project = await projectOf(root, options);
  const program = relative(join(root, 'scalesafe'), resolve(root, project.binary));
  const schemas = ['contract', 'controller', 'baseline'].map((name) => `schemas/${name}.schema.json`);
  const files: Record<string, string> = {
    'scalesafe/controller.yaml': controllerFile(project, program.startsWith('.') ? program : `./${program}`),
    'scalesafe/contracts/sample.yaml': sampleContract(project),
    'scalesafe/baseline.yaml': emptyBaseline,
    ...Object.fromEntries(schemas.map((path) => [`scalesafe/${path}`, readFileSync(bundled(path), 'utf8')])),
    '.github/workflows/scalesafe.yml': workflow(project),
  };
  const taken = Object.keys(files).find((path) => existsSync(join(root, path)));
  if (taken)
    throw new UsageError(
      `${join(root, taken)} exists already, so nothing was written. Move it away, or name another folder.`,
    );
  for (const [path, text] of Object.entries(files)) await writeWhole(join(root, path), text);
  const gate = `scalesafe ${gateArguments(project).join(' ')} --update-baseline`;
  const isolated = `unshare --map-root-user --net sh -c ${quoted(`ip link set lo up && ${gate}`)}`;
  return {
    files: Object.keys(files),
    todo: todoOf(root, project),
    next: project.needsNetworkNamespace ? isolated : gate,
  };
}

function todoOf(root: string, { source, crds, binary, toolchain }: Project): string[] {
  const lacks = (path: string) => !existsSync(resolve(root, path));
  return [
    source.todo,
    crds !== undefined && lacks(crds) && `Put the controller's CRDs into ${crds}, or change --crds in the workflow.`,
    toolchain.build === undefined && lacks(binary) && `Put the command that builds ${binary} into the workflow.`,
  ].filter((line) => typeof line === 'string');
}

async function projectOf(root: string, options: InitOptions): Promise<Project> {
  const { controller: preset, binary, crds, build, source, ...chosen } = options;
  if (preset !== undefined && !presets().has(preset)) {
    throw new UsageError(`--controller: there is no preset "${preset}".${didYouMean(preset, presets().keys())}`);
  }
  const base = preset === undefined ? undefined : loadControllerFile(preset);
  const clash = (['role', 'platform'] as const).find((key) => base?.[key] && chosen[key] && base[key] !== chosen[key]);
  if (clash) throw new UsageError(`--${clash}: the preset ${preset} is for ${base?.[clash]}. Remove the flag.`);
  if (base && !base.platform)
    throw new UsageError(`--controller: ${preset} names no platform. Choose one from \`scalesafe list controllers\`.`);
  const { role: named, platform } = { ...chosen, ...base };
  const names = Object.keys(BUILT_IN_PLATFORMS);
  if (!platform)
    throw new UsageError(
      `Say what to test: --controller with a preset, or --role and --platform (${names.join(', ')}).`,
    );
  if (!names.includes(platform))
    throw new UsageError(`--platform: there is no "${platform}".${didYouMean(platform, names)}`);
  const roles = (await BUILT_IN_PLATFORMS[platform]?.())?.roles ?? [];
  const role = named ?? roles[0] ?? 'autoscaler';
  if (!roles.includes(role))
    throw new UsageError(`--role: ${platform} has no role ${role}. Use ${roles.join(' or ')}.`);
  const path = binary === undefined ? `bin/${role}` : relative(root, resolve(binary));
  const usualCrds = CRD_FOLDERS.findLast((folder) => existsSync(join(root, folder))) ?? CRD_FOLDERS[0];
  return {
    role,
    platform,
    preset,
    needsRealCluster: Boolean(base?.needsRealCluster),
    needsNetworkNamespace: ON_EVERY_INTERFACE.includes(preset ?? ''),
    binary: path,
    crds: crds === undefined ? base?.needsCrds && usualCrds : relative(root, resolve(crds)) || '.',
    toolchain: { ...toolchainOf(root, path, preset !== undefined), ...(build && { build }) },
    source: sourceOf(root, source),
  };
}
