// The entry point `scalesafe/platform`. docs/platforms.md describes it.

export type { CloudControls as Cloud, Group, Instance } from '../fakes/cloud/cloud.ts';
export type { Operation } from '../fakes/cloud/operations.ts';
// So that a plugin needs no dependency of its own, and its handlers come from the msw that runs them.
export { HttpResponse, http } from '../fakes/msw/index.ts';
export type { Call } from './world/gateway/call.ts';
export { type CloudNaming, definePlatform } from './world/platforms/cloud-api.ts';
