import { stringify } from 'yaml';
import { HOW_TO_DEPEND } from './source.ts';
import { gateArguments, type Project } from './templates.ts';

const FROM_LOCK_FILE = `if ! grep -qs '"node_modules/scalesafe"' package-lock.json; then
  echo "::error::${HOW_TO_DEPEND}, and commit package.json and package-lock.json."
  exit 1
fi
npm ci
echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
`;

const FROM_ADDRESS = `npm install --prefix "$RUNNER_TEMP/scalesafe" "$SCALESAFE_SOURCE"
echo "$RUNNER_TEMP/scalesafe/node_modules/.bin" >> "$GITHUB_PATH"
`;

const NOTHING_TO_BUILD = `if [ ! -f "$BINARY" ]; then
  echo "::error::There is no $BINARY. Put the command that builds it into this step."
  exit 1
fi
`;

const REAL_CLUSTER = `go install sigs.k8s.io/controller-runtime/tools/setup-envtest@latest
assets=$(setup-envtest use -p path)
echo "KUBEBUILDER_ASSETS=$assets" >> "$GITHUB_ENV"
`;

const IN_NETWORK_NAMESPACE = `# The controller listens on every interface, so the run gets a network namespace. Ubuntu 24.04 lets only root
# make one, and setpriv then returns to the runner's own user.
sudo --preserve-env unshare --net sh -c 'ip link set lo up && exec "$@"' sh \\
  setpriv --reuid="$(id -u)" --regid="$(id -g)" --init-groups env HOME="$HOME" PATH="$PATH" \\
  `;

/** The GitHub workflow that builds the controller and runs the gate. */
export function workflow(project: Project): string {
  const { toolchain, source, needsRealCluster, needsNetworkNamespace } = project;
  const { language, goMod, build = NOTHING_TO_BUILD } = toolchain;
  const gate = [...gateArguments(project), '--out scalesafe-report'].join(' \\\n  ');
  const steps = [
    { uses: 'actions/checkout@v4' },
    (language === 'go' || needsRealCluster) && {
      uses: 'actions/setup-go@v5',
      with: goMod ? { 'go-version-file': goMod } : { 'go-version': 'stable' },
    },
    language === 'python' && { uses: 'actions/setup-python@v5', with: { 'python-version': '3.x' } },
    { uses: 'actions/setup-node@v4', with: { 'node-version': 22 } },
    { name: 'Install your own copy of scalesafe', ...installation(source.address) },
    { name: 'Build the controller', run: build },
    needsRealCluster && { name: 'Install kube-apiserver and etcd', run: REAL_CLUSTER },
    { name: 'Run the contracts', run: `${needsNetworkNamespace ? IN_NETWORK_NAMESPACE : ''}scalesafe ${gate}\n` },
    {
      uses: 'actions/upload-artifact@v4',
      if: '${{ !cancelled() }}',
      with: { name: 'scalesafe-report', path: 'scalesafe-report' },
    },
  ];
  return stringify(
    {
      name: 'scalesafe',
      on: ['push', 'pull_request'],
      permissions: { contents: 'read' },
      env: { BINARY: project.binary },
      jobs: { contracts: { 'runs-on': 'ubuntu-latest', 'timeout-minutes': 30, steps: steps.filter(Boolean) } },
    },
    { lineWidth: 0 },
  );
}

function installation(address: string | undefined) {
  return address === undefined ? { run: FROM_LOCK_FILE } : { env: { SCALESAFE_SOURCE: address }, run: FROM_ADDRESS };
}
