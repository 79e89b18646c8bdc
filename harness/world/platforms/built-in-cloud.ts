import type { Answer } from '../../../fakes/buffered.ts';
import type { Cloud, GroupTraits, NodeTemplate } from '../../../fakes/cloud/cloud.ts';
import type { CloudView } from '../../../fakes/cloud/delayed-view.ts';
import type { PoolSpec } from '../../contract/given.ts';
import type { Feature } from '../../model/features.ts';
import type { Call } from '../gateway/call.ts';
import { CLOUD_REQUESTS, type CloudApi, type CloudNaming, type CloudPlatform, type OptionValues } from './cloud-api.ts';

// The plugin interface, widened by what only a built-in cloud may use. None of this is public.

export const BUILT_IN_REQUESTS = {
  ...CLOUD_REQUESTS,
  'machine.mark': ['machine.write', 'write'],
  'machine.unmark': ['machine.write', 'write'],
} as const;

export interface BuiltInNaming extends Omit<CloudNaming, 'names'> {
  names: readonly (keyof typeof BUILT_IN_REQUESTS)[];
}

export interface BuiltInApi extends Omit<CloudApi, 'name' | 'page'> {
  name(call: Call): BuiltInNaming;
  /** `onCut` is told of each list that was really cut short. */
  page?(size: number, onCut?: (list: string) => void): () => void;
  /** The same as `handlers`, and cheaper. The gateway prefers it. */
  answer?: Answer;
  /** Answers a read from this view of the cloud, the same view always with the same bytes. For `lagging-reads`. */
  readFrom?(view: CloudView, request: Request): Promise<Response>;
}

type Context<Options extends OptionValues> = Parameters<CloudPlatform<Options>['serve']>[0] & { cloud: Cloud };

export interface BuiltInCloud<Options extends OptionValues = OptionValues>
  extends Pick<CloudPlatform<Options>, 'name' | 'options'> {
  features: readonly Feature[];
  /** A new `min` or `max` from the operator moves `desired` into range. */
  boundsMoveSize?: boolean;
  /** Why the cloud cannot have such a pool, if it cannot. */
  whyNotBuild?(pool: PoolSpec, template: NodeTemplate): string | undefined;
  traitsOf?(pool: PoolSpec, template: NodeTemplate): Partial<GroupTraits>;
  serve(context: Context<Options>): BuiltInApi;
}
