import type { Role } from '../../model/event.ts';

export interface Project {
  role: Role;
  platform: string;
  /** The preset that the Controller file extends, if any. */
  preset?: string;
  needsRealCluster: boolean;
  /** Relative to the project's root. */
  binary: string;
  version: string;
}

const schemaLine = (path: string) => `# yaml-language-server: $schema=${path}.schema.json`;

export function controllerFile({ role, platform, preset }: Project, program: string): string {
  const head = [schemaLine('schemas/controller'), 'apiVersion: scalesafe/v1', 'kind: Controller', `name: my-${role}`];
  if (preset)
    return `${[...head, `extends: ${preset}`, `command: [${JSON.stringify(program)}] # relative to this file`].join('\n')}\n`;
  return `${head.join('\n')}
role: ${role}
platform: ${platform}
# The program is relative to this file. Make it act within seconds, and listen on loopback only.
command: [${JSON.stringify(program)}]
args:
  - --kubeconfig=\${KUBECONFIG}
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
  autoscaler: 'idempotent-delete placeholder-safety autoscaler-waits',
  'machine-controller': 'priority-order rollout-only-new preservation-quota',
};

/** The arguments of the gate's `scalesafe run`. */
export function gateArguments({ role, needsRealCluster }: Project): string[] {
  return [
    `run ${SUITES[role]} scalesafe/contracts`,
    `--controller scalesafe/controller.yaml --baseline scalesafe/baseline.yaml${needsRealCluster ? ' --cluster local' : ''}`,
  ];
}

const REAL_CLUSTER = `      - name: Install kube-apiserver and etcd
        run: |
          go install sigs.k8s.io/controller-runtime/tools/setup-envtest@latest
          echo "KUBEBUILDER_ASSETS=$(setup-envtest use -p path)" >> "$GITHUB_ENV"
`;

export function workflow(project: Project): string {
  return `name: scalesafe
on: [push, pull_request]
permissions:
  contents: read
env:
  SCALESAFE: scalesafe@${project.version} # or a git URL, or the path of a tarball
  BINARY: ${JSON.stringify(project.binary)}
jobs:
  contracts:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Build the controller
        run: go build -o "$BINARY" .
${project.needsRealCluster ? REAL_CLUSTER : ''}      - name: Run the contracts
        run: >-
          npx --yes --package "$SCALESAFE" scalesafe
          ${gateArguments(project).join('\n          ')}
          --out scalesafe-report
      - uses: actions/upload-artifact@v4
        if: \${{ !cancelled() }}
        with:
          name: scalesafe-report
          path: scalesafe-report
`;
}
