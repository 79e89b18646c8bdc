import { flagName } from '../../../world/controllers/known-flags.ts';
import { CREDENTIAL, type Flag } from './command-line.ts';
import type { FoundController } from './find-controllers.ts';

export interface SortedFlags {
  kept: Flag[];
  /** A line for each flag that was not kept as it is. None shows the user's value, which may be a credential. */
  changes: string[];
}

export const REACHES_OUT = 'it would reach a real cloud or service';
/** With a queue Karpenter reacts to interruptions. The fake serves one under any name, so the real name can stay out. */
export const FAKE_QUEUE = 'interruptions';
const ONLY_IN_A_POD = 'the manager can elect a leader only inside a pod, and would exit';

/** Flags that would lead the controller away from the fakes, whatever their value looks like. */
const LEFT_OUT: [names: RegExp, why: string][] = [
  [
    /^(kubernetes|master|cloud-config|grpc-expander-.*|cluster-ca-bundle|enable-zonal-shift|.*kubeconfig)$/,
    REACHES_OUT,
  ],
  [/^clusterapi-cloud-config-authoritative$/, 'a run has only one cluster'],
  [
    /^(namespace|cluster-name|watch-filter|leader-elect(-resource|ion)-namespace|karpenter-service)$/,
    'it selects objects of your cluster',
  ],
  [/^(nodes|node-group-auto-discovery)$/, 'the pools come from the contract'],
  [/^log-(file|dir|.*output-paths)$/, 'a run keeps the log itself'],
];

const SETTING = /^(true|false|(\d+(\.\d+)?(h|m|s|ms))+)$/;
const ADDRESS = /:\/\/|^arn:|^([\w.-]*[a-z][\w.-]*|\d+(\.\d+){3}|\[.*\]|):\d+$/i;

/** Decides which of the user's flags can stay, given the arguments by which the preset points at the fakes. */
export function sortFlags({ flags, preset }: FoundController, presetArgs: readonly string[]): SortedFlags {
  const kept: Flag[] = [];
  const changes = new Set<string>();
  for (const flag of flags) {
    const { name, value = 'true' } = flag;
    const ours = presetArgs.find((argument) => flagName(argument) === name);
    const why = preset === 'cluster-api' && name === 'leader-elect' ? ONLY_IN_A_POD : whyLeftOut(flag);
    if (ours === `--${name}=${value}`) continue;
    if (ours && !OWN_CHOICE.includes(name)) {
      const reaches = why === REACHES_OUT || name === 'aws-use-static-instance-list';
      changes.add(`Replaced --${name} by ${ours}${reaches ? `: ${REACHES_OUT}` : ''}.`);
    } else if (why) changes.add(`Left out ${name && !name.includes('\uE000') ? `--${name}` : 'an argument'}: ${why}.`);
    else if (name === 'expander' && value.split(',').includes('grpc')) {
      changes.add(`Left grpc out of --expander: ${REACHES_OUT}.`);
      const others = value.split(',').filter((expander) => expander !== 'grpc');
      if (others.length > 0) kept.push({ name, value: others.join(), words: [`--expander=${others.join()}`] });
    } else if (name === 'interruption-queue' && value !== '') {
      changes.add(`Replaced --${name} by --${name}=${FAKE_QUEUE}.`);
      kept.push({ name, value: FAKE_QUEUE, words: [`--${name}=${FAKE_QUEUE}`] });
    } else kept.push(flag);
  }
  return { kept, changes: [...changes] };
}

/** A preset sets these for convenience. The user's own come later on the command line, and so win. */
const OWN_CHOICE = ['leader-elect'];

function whyLeftOut({ name, value = 'true', missing }: Flag): string | undefined {
  const listed = LEFT_OUT.find(([names]) => names.test(name));
  if (listed) return listed[1];
  if (CREDENTIAL.test(missing ?? '') || (CREDENTIAL.test(name) && !SETTING.test(value))) return 'it holds a credential';
  if (missing) return `it uses ${missing}, whose value these files do not give. Add the flag to the Controller file`;
  if (/^(:|localhost:|127\.|0\.0\.0\.0:)/.test(value) && ADDRESS.test(value)) return 'it names a port of your pod';
  // A GPU limit, such as nvidia-tesla-k80:0:8, has two colons and so is no address.
  if (ADDRESS.test(value) || /(^|-)(url|endpoint|host|server)$/.test(name)) return REACHES_OUT;
  return /^\.{0,2}\//.test(value) ? 'it names a file in your pod. Put the file under `files` to use it' : undefined;
}
