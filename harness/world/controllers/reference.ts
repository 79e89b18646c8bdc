import { BufferedRequest } from '../../../fakes/buffered.ts';
import type { Defect } from '../../../reference-impl/defects/defect.ts';
import type { HttpRequest } from '../../../reference-impl/environment.ts';
import { asReplica } from '../../../reference-impl/leader-election.ts';
import { loadRole } from '../../../reference-impl/load-role.ts';
import { ROLES, type Role } from '../../model/event.ts';
import type { Feature } from '../../model/features.ts';
import { withImpliedFeatures } from '../../model/features.ts';
import { TIMEOUTS } from '../../model/timeouts.ts';
import { bundled } from '../../system/files/bundled.ts';
import type { Attached, Controller, Link } from './controller.ts';
import { type SimulatedProcess, simulateProcess } from './simulated-process.ts';

type DefectSummary = Omit<Defect, 'run' | 'elect'>;

interface ReferenceChoice {
  role: Role;
  platform: string;
  defect?: string;
  /**
   * Runs the reference as a separate process, which shows that it needs nothing but the APIs that any controller gets.
   */
  asProcess?: boolean;
}

export const REFERENCE = 'reference';
export const REFERENCE_PROCESS = 'reference/process';

/** Whether this value of `--controller` selects the reference. */
export const selectsReference = (flag: string): boolean => flag === REFERENCE || flag === REFERENCE_PROCESS;

export const REFERENCE_PLATFORMS: Record<Role, readonly string[]> = {
  autoscaler: ['aws', 'azure', 'rancher', 'cluster-api', 'gardener'],
  'machine-controller': ['cluster-api', 'gardener'],
  provisioner: ['karpenter'],
};

const FEATURES: Record<string, Feature[]> = {
  'machine-controller on gardener': ['preservation', 'preservation-proposal', 'machine-lifecycle', 'protected-pods'],
  'machine-controller on cluster-api': ['machine-lifecycle', 'protected-pods'],
};

const CLUSTER_ORIGIN = 'http://cluster.invalid';
const PLATFORM_ORIGIN = 'http://platform.invalid';
/** The pause between two loops: as in production where time is cheap, and short where it is really waited. */
const INTERVAL_MS = { production: 30_000, aged: 50, process: 100 };

export async function listDefects(): Promise<DefectSummary[]> {
  const roles = await Promise.all(ROLES.map(loadRole));
  return roles.flatMap(({ defects }) => defects.map(({ run: _run, elect: _elect, ...summary }) => summary));
}

export async function referenceController({ role, platform, defect, asProcess }: ReferenceChoice): Promise<Controller> {
  const program = await loadRole(role);
  const chosen = defect === undefined ? program : program.defects.find(({ name }) => name === defect);
  if (!chosen) throw new Error(`the reference ${role} has no defect "${defect}"`);
  const run = asReplica(role, chosen);
  const polls = role !== 'machine-controller';
  const flags = ['--role', role, '--platform', platform, ...(defect ? ['--defect', defect] : [])];
  const command = [
    process.execPath,
    bundled('dist/reference-impl/main.js'),
    ...flags,
    '--interval',
    `${INTERVAL_MS.process}`,
  ];
  return {
    name: `${asProcess ? REFERENCE_PROCESS : REFERENCE}${defect ? `+${defect}` : ''}`,
    role,
    platform,
    features: withImpliedFeatures([...(FEATURES[`${role} on ${platform}`] ?? []), 'leader-election']),
    options: {},
    definitions: [],
    isReference: true,
    inProcess: !asProcess,
    clockObstacle: asProcess ? 'the reference is not a Go program' : undefined,
    horizonMs: polls ? TIMEOUTS.referenceHorizon : TIMEOUTS.horizon,
    loop: polls ? { method: 'GET', path: '/api/v1/nodes' } : 'probe',
    quietLoops: polls ? 4 : 2,
    patienceMs: TIMEOUTS.patience,
    secrets: [],
    attach: async (link) =>
      asProcess
        ? (await import('./attach-process.ts')).attachProcess({ command, env: {}, files: {} }, link)
        : attachInProcess((environment) => run(environment, platform), link),
  };
}

function attachInProcess(run: (environment: Parameters<Defect['run']>[0]) => Promise<void>, link: Link): Attached {
  const cluster = { server: CLUSTER_ORIGIN };
  const route = (request: Request) =>
    (request.url.startsWith(PLATFORM_ORIGIN) && link.platform ? link.platform : link.cluster)(request);
  let simulated: SimulatedProcess | undefined;
  const kill = async () => simulated?.cut();
  return {
    cluster,
    async start() {
      simulated = simulateProcess(link.clock, route);
      const { clock, fetch: send, cut } = simulated;
      const fetch = ({ method, url, headers, body }: HttpRequest) =>
        send(new BufferedRequest(url, { method, headers, body: body === undefined ? body : Buffer.from(body) }));
      const exit = (how: string) => {
        cut();
        link.onExit(how);
      };
      const intervalMs = link.clock.mode === 'aged' ? INTERVAL_MS.aged : INTERVAL_MS.production;
      const variables = link.variables(PLATFORM_ORIGIN);
      run({ fetch, clock, log: link.log, cluster, variables, intervalMs }).then(
        () => exit('a return'),
        (error) => exit(`${error}`),
      );
    },
    kill,
    pause: () => simulated?.pause(),
    resume: () => simulated?.resume(),
    dispose: kill,
  };
}
