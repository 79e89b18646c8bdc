import { type Environment, sleep } from '../environment.ts';
import { discoverClusterApi } from './cluster-api/dialect.ts';
import type { Dialect } from './dialect.ts';
import { gardener } from './gardener/dialect.ts';
import { type Api, createApi } from './kubernetes/api.ts';
import { connect } from './kubernetes/connect.ts';
import type { Parts } from './parts.ts';
import { reconcile } from './reconcile.ts';
import { soundParts } from './sound-parts.ts';

/** Changes come in bursts. Waiting this long after the first lets one turn deal with them all. */
const BATCH_MS = 25;

const dialects: Record<string, (api: Api) => Promise<Dialect>> = {
  'cluster-api': discoverClusterApi,
  gardener: async () => gardener,
};

async function chooseDialect({ clock, intervalMs, log }: Environment, api: Api, platform: string): Promise<Dialect> {
  const discover = dialects[platform];
  if (!discover) {
    throw new Error(`the machine controller runs on ${Object.keys(dialects).join(' and ')}, not on "${platform}"`);
  }
  for (;;) {
    try {
      return await discover(api);
    } catch (error) {
      log(`will retry: ${error}`);
      await sleep(clock, intervalMs);
    }
  }
}

/** Reconciles the MachineDeployments of `SCALESAFE_NAMESPACE` whenever something changes or a timeout ends. Never ends. */
export async function runMachineController(
  environment: Environment,
  platform: string,
  swapped: Partial<Parts> = {},
): Promise<void> {
  const { clock, variables } = environment;
  const namespace = variables.SCALESAFE_NAMESPACE;
  if (!namespace) throw new Error('set SCALESAFE_NAMESPACE to the namespace that holds the MachineDeployments');
  const parts = { ...soundParts, ...swapped };
  const api = createApi(environment);
  const dialect = await chooseDialect(environment, api, platform);
  const paths = Object.entries(dialect.collections).map(([collection, [apiVersion, plural]]) => [
    collection,
    `/apis/${apiVersion}/namespaces/${namespace}/${plural}`,
  ]);

  let wake = () => {};
  const nextChange = () =>
    new Promise<void>((resolve) => {
      wake = resolve;
    });
  let changed = nextChange();
  const connection = connect(
    environment,
    api,
    { ...Object.fromEntries(paths), nodes: '/api/v1/nodes', pods: '/api/v1/pods' },
    () => wake(),
  );

  let cancelTimer = () => {};
  for (;;) {
    await changed;
    cancelTimer();
    await sleep(clock, BATCH_MS);
    changed = nextChange();
    if (!connection.synced()) continue;
    const due = await reconcile(environment, connection, dialect, parts);
    // Real timers overflow at 2^31 ms.
    if (due < Infinity) cancelTimer = clock.after(Math.min(Math.max(0, due - clock.now()), 2 ** 30), wake);
  }
}
