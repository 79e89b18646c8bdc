import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { duration, toMs } from '../../contract/duration.ts';
import { apiVersion, sentence } from '../../contract/terms.ts';
import { ROLES } from '../../model/event.ts';
import { FEATURE_NAMES } from '../../model/features.ts';
import { LIMITS } from '../../model/limits.ts';
import { UsageError } from '../../model/usage-error.ts';
import { bundled } from '../../system/files/bundled.ts';
import { didYouMean } from '../../system/files/did-you-mean.ts';
import { findYaml } from '../../system/files/find-yaml.ts';
import { readYaml, type Source } from '../../system/files/read-yaml.ts';
import { validate } from '../../system/files/validate.ts';

const words = z.array(z.string());
const variable = z.string().regex(/^[A-Za-z_]\w*$/, 'this is not the name of an environment variable.');
const fileName = z
  .string()
  .regex(/^(?!.*\.\.)[\w.-]+(\/[\w.-]+)*$/, 'give a plain name or relative path, with no "..".');

export const controllerSchema = z.strictObject({
  apiVersion,
  kind: z.literal('Controller'),
  name: sentence.describe('What reports call it.'),
  summary: sentence.optional().describe('One sentence, for `list controllers`.'),
  extends: z.string().optional().describe('A preset, or another Controller file. Lists add up, and maps merge.'),
  role: z.enum(ROLES).optional().describe('Required, here or in what it extends.'),
  platform: z
    .string()
    .optional()
    .describe('Likewise: `aws`, `azure`, `rancher`, `cluster-api`, `gardener`, or that of a plugin.'),
  plugin: z.string().optional().describe('The module that defines that platform, relative to this file.'),
  command: words
    .min(1)
    .optional()
    .describe(
      'The program and arguments. Those that start with `./` or `../` are relative to this file. `--binary` replaces the program.',
    ),
  args: words
    .optional()
    .describe('More arguments. One that uses `${POOL}`, `${POOL_MIN}` or `${POOL_MAX}` is repeated for each pool.'),
  argsIfKnown: words
    .optional()
    .describe("Flags that only some releases have: each is passed if the program's `--help` lists it."),
  argsIfAged: words
    .optional()
    .describe(
      'Flags that shorten its waits, passed only on aged time. One that is also among the other arguments is left out, ' +
        'and so is one that the `--help` read for `argsIfKnown` does not list.',
    ),
  argsIfReplicated: words
    .optional()
    .describe(
      'Flags that turn leader election on, passed last when it runs as several replicas. They imply the feature `leader-election`.',
    ),
  env: z.record(variable, z.string()).optional().describe('More environment variables.'),
  secrets: z
    .array(variable)
    .optional()
    .describe(
      'Variables whose values appear in no report. Each comes from `env`, or else from your own environment, and is passed as it is.',
    ),
  files: z.record(fileName, z.string()).optional().describe('Files to write into `${HOME}`, by name.'),
  certificate: fileName
    .optional()
    .describe(
      'A folder in `${HOME}` that gets a throw-away `tls.crt` and `tls.key`, for a server that it always starts.',
    ),
  features: z.array(z.enum(FEATURE_NAMES)).optional().describe('What the controller offers beyond its role.'),
  options: z.record(z.string(), z.unknown()).optional().describe("The platform's options."),
  crds: z
    .string()
    .optional()
    .describe("A folder of the controller's own CustomResourceDefinitions, relative to this file."),
  needsCrds: sentence.optional().describe('Where its CRDs are found, if it cannot run without `crds` or `--crds`.'),
  needsRealCluster: sentence.optional().describe('Why the embedded cluster will not do.'),
  horizon: duration
    .refine((text) => toMs(text) > 0, 'a horizon must be longer than 0s.')
    .optional()
    .describe('Longer than any wait that it makes before it acts. Default: 30m.'),
  timerSlack: duration
    .optional()
    .describe('By how much fast-forward may let its timers fire late, in order to save jumps. Default: none.'),
  loop: z
    .union([
      z.enum(['reads', 'probe']),
      z.strictObject({ method: z.string().toUpperCase(), path: z.string(), orLog: sentence.optional() }),
    ])
    .optional()
    .describe(
      'How to tell that it had a turn, which fast-forward does not need: `{ method, path }` of a request sent once in each loop (the end of the path is enough), ' +
        "`reads` (an autoscaler's default) or `probe` (a machine controller's).",
    ),
  quietLoops: z
    .int()
    .min(2)
    .max(1000)
    .optional()
    .describe('Loops in a row that must change nothing before it is at rest. Default: 5.'),
  patience: duration.optional().describe('How long a barrier waits for it on aged time. Default: 60s.'),
});

type ControllerFile = z.infer<typeof controllerSchema>;

/** A Controller file merged with the files that it extends, and with its paths made absolute. */
export interface ResolvedFile extends ControllerFile {
  /** The YAML documents that were merged: the file's own first, then those that it extends. */
  sources: Source[];
}

export function presets(): Map<string, string> {
  const folder = bundled('fixtures/controllers');
  return new Map(findYaml(folder).map((file) => [relative(folder, file).split(sep).join('/').slice(0, -5), file]));
}

export function loadControllerFile(presetOrFile: string): ResolvedFile {
  const file = presets().get(presetOrFile) ?? presetOrFile;
  if (file !== presetOrFile && isControllerFile(presetOrFile)) {
    throw new UsageError(
      `--controller: "${presetOrFile}" is both a preset and a Controller file here. Write ./${presetOrFile} for the file, or rename it.`,
    );
  }
  if (existsSync(file)) return readController(soleController(file));
  const hint = didYouMean(presetOrFile, ['reference', ...presets().keys()]);
  throw new UsageError(`--controller: "${presetOrFile}" is neither a preset nor a file.${hint}`);
}

/** A folder or an executable that is named like a preset, as a checkout or a build of that program is, is no rival. */
function isControllerFile(path: string): boolean {
  const found = existsSync(path) ? statSync(path) : undefined;
  return (
    !!found?.isFile() &&
    found.size <= LIMITS.yamlBytes &&
    /\bkind"?:\s*["']?Controller\b/.test(readFileSync(path, 'utf8'))
  );
}

export function readController(source: Source, heirs: string[] = []): ResolvedFile {
  const own = validate(controllerSchema, source);
  const folder = dirname(source.file);
  // The program runs in its scratch home, where a relative path would lead nowhere.
  const isPath = (word: string, index: number) => /^\.\.?\//.test(word) || (index === 0 && /^[^$].*\//.test(word));
  if (own.command) own.command = own.command.map((word, index) => (isPath(word, index) ? resolve(folder, word) : word));
  if (own.crds) own.crds = resolve(folder, own.crds);
  if (own.plugin) own.plugin = resolve(folder, own.plugin);
  if (own.extends === undefined) return { ...own, sources: [source] };

  const file = presets().get(own.extends) ?? resolve(folder, own.extends);
  const fail = (message: string) => source.error([{ path: ['extends'], message }]);
  if (!existsSync(file))
    throw fail(`"${own.extends}" is neither a preset nor a file.${didYouMean(own.extends, presets().keys())}`);
  if (heirs.includes(file)) throw fail('these files extend each other in a circle.');
  const base = readController(soleController(file), [...heirs, file]);
  const lists = (['args', 'argsIfKnown', 'argsIfAged', 'argsIfReplicated', 'secrets', 'features'] as const).map(
    (key) => [key, [...(base[key] ?? []), ...(own[key] ?? [])]],
  );
  const maps = (['env', 'files', 'options'] as const).map((key) => [key, { ...base[key], ...own[key] }]);
  return { ...base, ...own, ...Object.fromEntries([...lists, ...maps]), sources: [source, ...base.sources] };
}

/** The error for a key, at the line of whichever file sets it. */
export function problemAt({ sources }: ResolvedFile, key: keyof ControllerFile, message: string): UsageError {
  const source = sources.find(({ data }) => Object.hasOwn(data as object, key)) ?? (sources[0] as Source);
  return source.error([{ path: [key], message }]);
}

function soleController(file: string): Source {
  const sources = readYaml(file);
  const [first = sources[0] as Source, second] = sources.filter(
    ({ data }) => (data as ControllerFile).kind === 'Controller',
  );
  if (second) throw second.error([{ path: [], message: 'this is a second Controller. Give each its own file.' }]);
  return first;
}
