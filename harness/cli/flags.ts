import { type Command, InvalidArgumentError, Option } from 'commander';
import { CLUSTER_NAMES } from '../clusters/start-cluster.ts';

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

/** What is under test. */
export function addControllerFlags(command: Command): Command {
  return command
    .option('--controller <name>', 'reference (the default), reference/process, a preset or a Controller file')
    .option('--binary <path>', "the controller's executable")
    .option('--crds <folder>', "the controller's own CustomResourceDefinitions")
    .option('--platform <name>', 'run the reference on this platform only')
    .option('--defect <name>', 'give the reference this defect');
}

/** Where it runs. */
export function addClusterFlags(command: Command): Command {
  return command.addOption(
    new Option('--cluster <name>', 'the Kubernetes API server').choices(CLUSTER_NAMES).default('embedded'),
  );
}
