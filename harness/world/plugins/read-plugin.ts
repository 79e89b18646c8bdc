import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { name } from '../../contract/terms.ts';
import { digestOf } from '../../judge/journal-text.ts';
import { LIMITS } from '../../model/limits.ts';
import { readBytes } from '../../system/files/read-text.ts';
import { BUILT_IN_PLATFORMS } from '../platforms/built-in.ts';
import { CLOUD_FEATURES, type CloudPlatform } from '../platforms/cloud-api.ts';
import { watchForEndlessLoops } from './endless-loop.ts';
import { aFunction, validated } from './shapes.ts';
import { createSupervisor, type Supervisor } from './supervisor.ts';

export interface Plugin {
  file: string;
  digest: string;
  definition: CloudPlatform;
  supervisor: Supervisor;
}

const needsSize = (feature: string) => feature === 'async-launch' || feature === 'scale-in-protection';

const definitionSchema = z.strictObject(
  {
    apiVersion: z.literal(
      'scalesafe/v1',
      'wrap it in definePlatform, from this release of scalesafe or an earlier one',
    ),
    name: name.refine((own) => !Object.hasOwn(BUILT_IN_PLATFORMS, own), 'a built-in platform has this name'),
    features: z
      .array(z.enum(CLOUD_FEATURES))
      .refine(
        (own) => !own.includes('single-servers') || (own.includes('targeted-delete') && !own.some(needsSize)),
        'single-servers needs targeted-delete, and has no size for async-launch to set or scale-in-protection to resist',
      ),
    options: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
    serve: aFunction<CloudPlatform['serve']>(),
  },
  { error: ({ code }) => (code === 'invalid_type' ? 'write `export default definePlatform({ ... })`' : undefined) },
);

/** A file that cannot be read is a `UsageError`. All else that goes wrong is a `PluginError`. */
export async function readPlugin(
  file: string,
  patienceMs: number = LIMITS.pluginMs,
  secrets: readonly string[] = [],
): Promise<Plugin> {
  const digest = digestOf(readBytes(file, LIMITS.pluginBytes));
  const supervisor = createSupervisor(file, patienceMs);
  supervisor.output.hide(secrets);
  supervisor.output.hold();
  watchForEndlessLoops(LIMITS.pluginMs);
  // The digest in the address keeps a long-lived process from running a cached copy of a file that has changed.
  const address = `${pathToFileURL(resolve(file))}?${digest}`;
  const definition = await supervisor.callAsync('being imported', async () =>
    validated(definitionSchema, (await import(address)).default, 'its default export'),
  );
  return { file, digest, definition, supervisor };
}
