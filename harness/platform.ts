// The entry point `scalesafe/platform`. docs/platforms.md describes it.
import type { CloudPlatform, OptionValues } from './world/platforms/cloud-api.ts';

export type { CloudControls as Cloud, Group, Instance } from '../fakes/cloud/cloud.ts';
// So that a plugin needs no dependency of its own, and its handlers come from the msw that runs them.
export { HttpResponse, http } from '../fakes/msw/index.ts';
export type { Call } from './world/gateway/call.ts';
export type { CloudNaming } from './world/platforms/cloud-api.ts';

/** The result is a plugin's default export. It records which version of the interface the plugin was written for. */
export function definePlatform<Options extends OptionValues>(
  platform: CloudPlatform<Options>,
): CloudPlatform<Options> & { apiVersion: 'scalesafe/v1' } {
  return { ...platform, apiVersion: 'scalesafe/v1' };
}
