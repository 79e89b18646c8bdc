import { type Command, InvalidArgumentError, Option } from 'commander';
import { CLOCK_MODES } from '../model/clock-mode.ts';
import { MOST_REPLICAS } from '../model/process-name.ts';
import { CLUSTER_NAMES } from '../world/clusters/start-cluster.ts';

export type Format = 'text' | 'json';

export const formatFlag = () =>
  new Option('--format <format>', 'with json, standard output holds one JSON document')
    .choices(['text', 'json'])
    .default('text');

export function wholeNumber(least: number, most = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export const setFlag = () =>
  new Option('--set <name=value>', 'give a parameter another value; may be repeated').argParser(
    (text, earlier: object = {}) => {
      const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(text) ?? [];
      if (name === undefined) throw new InvalidArgumentError('Write it as name=value.');
      return { ...earlier, [name]: /^(true|false|-?(0|[1-9]\d*))$/.test(value) ? JSON.parse(value) : value };
    },
  );

/** Adds the flags that select the controller under test. */
export function addControllerFlags(command: Command): Command {
  return command
    .option('--controller <name>', 'reference (the default), reference/process, a preset or a Controller file')
    .option('--binary <path>', "the controller's executable")
    .option('--image <name>', "the controller's image, in place of --binary")
    .option('--gateway-address <ip>', "where its container reaches this machine (default: the engine's bridge)")
    .option('--crds <folder>', "the controller's own CustomResourceDefinitions")
    .option('--plugin <file>', "the module that defines the controller's platform")
    .option('--platform <name>', 'run the reference on this platform only')
    .option('--defect <name>', 'give the reference this defect');
}

/** The flags that run more than one process. */
export const stackFlags = (): Option[] => [
  new Option('--alongside <name>', 'a controller for the other role: reference, a preset or a Controller file'),
  new Option('--alongside-binary <path>', 'the executable of the controller alongside'),
  new Option('--alongside-crds <folder>', 'the CustomResourceDefinitions of the controller alongside'),
  new Option(
    '--replicas <n>',
    'run n replicas of the controller, which elect a leader (default: as the contract says)',
  ).argParser(wholeNumber(1, MOST_REPLICAS)),
];

export const addStackFlags = (command: Command): Command =>
  stackFlags().reduce((all, flag) => all.addOption(flag), command);

export const clockFlag = () =>
  new Option('--clock <mode>', 'how time passes; auto takes the best that the controller allows')
    .choices(['auto', ...CLOCK_MODES])
    .default('auto');

export const addClockFlags = (command: Command): Command =>
  command.addOption(clockFlag()).option('--real-time', 'the same as --clock real');

export const clusterFlag = (description: string) => new Option('--cluster <name>', description).choices(CLUSTER_NAMES);

/** Adds the flags that select the cluster on which the contracts run. */
export function addClusterFlags(command: Command): Command {
  return addClusterSettings(command.addOption(clusterFlag('the Kubernetes API server').default('embedded')));
}

export function addClusterSettings(command: Command): Command {
  return command
    .option('--kubernetes-version <version>', 'testcontainers, kind: the release to run, such as v1.34.3')
    .option('--apiserver-image <name>', "testcontainers: kube-apiserver's image")
    .option('--etcd-image <name>', "testcontainers: etcd's image")
    .option('--kind-image <name>', 'kind: the node image')
    .option('--kind-config <file>', 'kind: the configuration of a cluster that is created')
    .option('--kind-name <name>', 'kind: reuse this cluster')
    .option('--keep-cluster', 'kind: do not delete the cluster that is created')
    .option('--kubeconfig <file>', 'kubeconfig: a disposable cluster; your current context is never used');
}
