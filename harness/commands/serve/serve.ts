import { join } from 'node:path';
import type { Contract } from '../../contract/contract.ts';
import { readContract } from '../../contract/read-contract.ts';
import { selectContracts } from '../../contract/select-contracts.ts';
import type { Event, Role } from '../../model/event.ts';
import { withImpliedFeatures } from '../../model/features.ts';
import { UsageError } from '../../model/usage-error.ts';
import { runContract } from '../../runner/run-contract.ts';
import { didYouMean } from '../../system/files/did-you-mean.ts';
import { type ClusterName, type ClusterSettings, startCluster } from '../../world/clusters/start-cluster.ts';
import { kubeconfig } from '../../world/controllers/attach-process.ts';
import { confine } from '../../world/controllers/confine.ts';
import type { Attached, Controller, Link } from '../../world/controllers/controller.ts';
import { processLauncher } from '../../world/controllers/process-launcher.ts';
import { listen } from '../../world/gateway/listen.ts';
import { BUILT_IN_PLATFORMS } from '../../world/platforms/built-in.ts';
import type { Platform } from '../../world/platforms/platform.ts';
import { pluginPlatform } from '../../world/plugins/plugin-platform.ts';
import { readPlugin } from '../../world/plugins/read-plugin.ts';

export interface ServeOptions extends ClusterSettings {
  /** A contract whose `given` is the fleet to serve. Its role is the one that the user's own controller plays. */
  contract?: string;
  /** Pool sizes, in place of a contract. */
  pool?: Record<string, number>;
  /** A built-in platform. Default: aws. */
  platform?: string;
  /** A plugin's file, in place of `platform`. */
  plugin?: string;
  cluster: ClusterName;
  port?: number;
  signal: AbortSignal;
  onReady(variables: Record<string, string>): void;
  onEvent(event: Event): void;
}

/** Runs the fakes with a fleet and no controller, until the signal. The user's own tools take the controller's place. */
export async function serve(options: ServeOptions): Promise<void> {
  const { signal } = options;
  const platform = await platformOf(options);
  const { name } = platform;
  const fleet = fleetOf(options, platform.roles[0] ?? 'autoscaler');
  const contract: Contract = { ...fleet, alongside: undefined, steps: [{ advance: '168h' }], expect: [] };
  if (!platform.roles.includes(contract.role))
    throw new UsageError(`${name} has no role ${contract.role}. Choose another --platform.`);

  let refusal: unknown;
  const user: Controller = {
    ...{
      name: 'user',
      role: contract.role,
      platform: name,
      features: withImpliedFeatures([]),
      options: {},
      definitions: [],
      secrets: [],
    },
    ...{ isReference: false, inProcess: false, loop: 'reads', quietLoops: 0, horizonMs: 0, patienceMs: 0 },
    attach: (link) =>
      openDoors(link, options).catch((error) => {
        refusal = error;
        throw error;
      }),
  };
  const cluster = await startCluster({ ...options, name: options.cluster }, signal);
  try {
    const conditions = { cluster, seed: 1, clock: 'real' as const, signal, onEvent: options.onEvent };
    const { journal } = await runContract({ contract, invariants: [], platform, controllers: [user] }, conditions);
    const end = journal.events.at(-1);
    if (end?.outcome === 'broken') throw refusal ?? new Error(end.text, { cause: end });
  } finally {
    await cluster.stop();
  }
}

async function platformOf({ platform, plugin }: ServeOptions): Promise<Platform> {
  if (plugin !== undefined) {
    if (platform !== undefined) throw new UsageError('Give --platform or --plugin, not both.');
    return pluginPlatform(await readPlugin(plugin));
  }
  const name = platform ?? 'aws';
  const builtIn = Object.hasOwn(BUILT_IN_PLATFORMS, name) ? await BUILT_IN_PLATFORMS[name]?.() : undefined;
  if (builtIn) return builtIn;
  throw new UsageError(`--platform: there is no "${name}".${didYouMean(name, Object.keys(BUILT_IN_PLATFORMS))}`);
}

function fleetOf({ contract, pool }: ServeOptions, role: Role): Contract {
  if (contract && pool) throw new UsageError('Give a contract or --pool, not both.');
  if (contract) {
    // A contract may be written for several roles.
    const { entries } = selectContracts([contract]);
    const entry = entries.find((one) => one.contract.role === role) ?? entries[0];
    if (entry) return entry.contract;
    throw new UsageError(`${contract} holds no contract.`);
  }
  const pools = Object.entries(pool ?? { workers: 3 }).map(([name, count]) => [
    name,
    { max: Math.max(100, count), machines: [{ count }] },
  ]);
  const data = {
    apiVersion: 'scalesafe/v1',
    kind: 'Contract',
    name: 'serve',
    summary: 'A fleet.',
    role,
    given: { pools: Object.fromEntries(pools) },
    steps: ['settle'],
  };
  const error = (problems: { message: string }[]) => new UsageError(`--pool: ${problems[0]?.message}`);
  return readContract({ file: '--pool', data, lineOf: () => 1, error })[0] as Contract;
}

async function openDoors(link: Link, { port, onReady }: ServeOptions): Promise<Attached> {
  const cleanUps: (() => Promise<void>)[] = [];
  const dispose = async () => void (await Promise.all(cleanUps.map((cleanUp) => cleanUp())));
  async function open(handler: Link['cluster'], at: number | undefined) {
    const listener = await listen(handler, at).catch(async (error) => {
      await dispose();
      throw new UsageError(
        `--port: cannot listen on ${at} (${error.code}). Choose another port, or leave the flag out.`,
      );
    });
    cleanUps.push(listener.close);
    return listener.url;
  }

  const server = await open(link.cluster, port);
  const variables = link.variables(link.platform ? await open(link.platform, port && port + 1) : '');
  const home = await processLauncher.open();
  cleanUps.push(home.close);
  await home.write('kubeconfig', kubeconfig(server, variables.SCALESAFE_NAMESPACE));
  // The proxy cuts a shell off from everything else, so it is offered only where the API cannot be reached without it.
  if (link.hosts?.length) {
    const proxy = await confine(link, home);
    cleanUps.push(proxy.close);
    Object.assign(variables, proxy.proxyVariables, proxy.trustVariables);
  }
  const start = async () => onReady({ KUBECONFIG: join(home.path, 'kubeconfig'), ...variables });
  return { cluster: { server }, start, kill: async () => {}, pause() {}, resume() {}, dispose };
}
