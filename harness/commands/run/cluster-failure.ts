import { createScrubber } from '../../system/secrets/scrubber.ts';
import type { Cluster } from '../../world/clusters/cluster.ts';
import type { Controller } from '../../world/controllers/controller.ts';

/** An API server's last lines may quote a request, and so a secret of the controller that sent it. */
export const withoutSecrets = (text: string, controllers: readonly Controller[]): string =>
  createScrubber([...new Set(controllers.flatMap(({ secrets }) => secrets))]).text(text);

export function throwIfDied({ died }: Cluster, controllers: readonly Controller[]): void {
  if (!died?.aborted) return;
  const message = withoutSecrets(died.reason.message, controllers);
  throw new Error(message, { cause: message });
}
