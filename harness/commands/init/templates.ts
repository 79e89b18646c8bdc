import type { Role } from '../../model/event.ts';
import type { Source } from './source.ts';
import { quoted, type Toolchain } from './toolchain.ts';

export interface Project {
  role: Role;
  platform: string;
  /** The preset that the Controller file extends, if any. */
  preset?: string;
  needsRealCluster: boolean;
  needsNetworkNamespace: boolean;
  /** Relative to the project's root, as `crds` is. */
  binary: string;
  crds?: string;
  toolchain: Toolchain;
  source: Source;
}

const schemaLine = (path: string) => `# yaml-language-server: $schema=${path}.schema.json`;

const FOR_GO = '# Keep its production timers: the clock of a Go program is fast-forwarded.';
const FOR_OTHERS = `# A Go program is fast-forwarded, and needs nothing more. For any other, name a request that it sends once in each
# loop, and the flags that make it act within seconds:
# loop: { method: GET, path: /api/v1/nodes }
# argsIfAged: [--interval=1s]`;

export function controllerFile({ role, platform, preset, toolchain }: Project, program: string): string {
  const command = `command: [${[toolchain.interpreter, JSON.stringify(program)].filter(Boolean).join(', ')}]`;
  const head = [schemaLine('schemas/controller'), 'apiVersion: scalesafe/v1', 'kind: Controller', `name: my-${role}`];
  if (preset) return `${[...head, `extends: ${preset}`, `${command} # relative to this file`].join('\n')}\n`;
  return `${head.join('\n')}
role: ${role}
platform: ${platform}
# The program is relative to this file. Make it listen on loopback only.
${command}
args:
  - --kubeconfig=\${KUBECONFIG}
${toolchain.language === 'go' ? FOR_GO : FOR_OTHERS}
`;
}

const SCENARIOS: Record<Role, string> = {
  autoscaler: `summary: When a machine falls idle, it is the only one to go.
role: autoscaler
requires: [targeted-delete]
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 2, load: pinned }, { name: batch, load: pinned }] }
steps:
  - await: { loops: 2 }
  - workload: { remove: batch }
  - await: pools.workers.desired < 3
  - settle
expect:
  - always: pools.workers.desired >= 2
    because: Only one machine fell idle.
  - finally: machines.batch.gone
    because: The idle machine is the one that goes.
`,
  'machine-controller': `summary: A pool that is scaled up gets one new machine, and keeps the others.
role: machine-controller
given:
  pools:
    workers: { machines: [{ count: 2, load: movable }] }
steps:
  - await: { loops: 1 }
  - scale: { pool: workers, to: 3 }
  - await: pools.workers.available == 3
  - settle
expect:
  - count: { on: machine.deleting, atMost: 0 }
    because: Nothing asked for a machine to go.
`,
  provisioner: `summary: When a machine falls idle, it is the only one to go.
role: provisioner
given:
  pools:
    workers: { max: 10, machines: [{ count: 2, load: pinned }, { name: batch, load: pinned }] }
steps:
  - await: { loops: 2 }
  - workload: { remove: batch }
  - await: machines.batch.deleting
  - settle
expect:
  - always: pools.workers.live >= 2
    because: Only one machine fell idle.
  - finally: machines.batch.gone
    because: The idle machine is the one that goes.
`,
};

export function sampleContract({ role }: Project): string {
  return `${schemaLine('../schemas/contract')}\napiVersion: scalesafe/v1\nkind: Contract\nname: mine/sample\n${SCENARIOS[role]}`;
}

export const emptyBaseline = `${schemaLine('schemas/baseline')}
# Known failures. --update-baseline adds them, and keeps the reasons that you write here.
apiVersion: scalesafe/v1
kind: Baseline
known: []
`;

const SUITES: Record<Role, string> = {
  autoscaler: 'idempotent-delete placeholder-safety launch-once autoscaler-waits safe-drain',
  'machine-controller': 'priority-order rollout-only-new preservation-quota safe-drain',
  provisioner: 'launch-once safe-drain',
};

/** The arguments of the gate's `scalesafe run`. */
export function gateArguments({ role, needsRealCluster, crds }: Project): string[] {
  return [
    `run ${SUITES[role]} scalesafe/contracts`,
    `--controller scalesafe/controller.yaml --baseline scalesafe/baseline.yaml${needsRealCluster ? ' --cluster local' : ''}`,
    ...(crds === undefined ? [] : [`--crds ${quoted(crds)}`]),
  ];
}
