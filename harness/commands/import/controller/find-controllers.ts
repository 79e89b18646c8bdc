import { loadControllerFile, presets } from '../../../world/controllers/controller-file.ts';
import { type InputRecord, ofKind } from '../input/kinds.ts';
import { countAt, listAt, mapAt, problemIn, textAt } from '../input/record.ts';
import { type CommandLine, commandLineOf, lastValue } from './command-line.ts';

export interface FoundController extends CommandLine {
  record: InputRecord;
  preset: string;
  /** The tag of its image, which is usually its release. */
  tag?: string;
  replicas: number;
  /** The flags of the provider's container that runs beside machine-controller-manager. */
  providerFlags: string[];
}

/** The presets of cluster-autoscaler, by the value of `--cloud-provider` that each has. */
function presetsByProvider(): Map<string, string> {
  const providersOf = (preset: string) =>
    (loadControllerFile(preset).args ?? []).flatMap((flag) => /^--cloud-provider=(.+)/.exec(flag)?.[1] ?? []);
  return new Map([...presets().keys()].flatMap((preset) => providersOf(preset).map((provider) => [provider, preset])));
}

const GARDENER_PROVIDER = /^machine-controller(-manager-provider-.*)?$/;

/** The containers that run a controller for which there is a preset, autoscalers first. */
export function findControllers(records: readonly InputRecord[]): FoundController[] {
  const inWorkloads = ofKind(records, 'workload').flatMap((one) => inRecord(one, 'spec.template.spec', records));
  const inPods = ofKind(records, 'pod').flatMap((one) => inRecord(one, 'spec', records));
  // A list of pods repeats a Deployment's controller, once for each replica.
  const all = [...inWorkloads, ...inPods.filter((pod) => !inWorkloads.some(({ preset }) => preset === pod.preset))];
  const keyOf = ({ preset, flags }: FoundController) => JSON.stringify([preset, flags]);
  const isAutoscaler = ({ preset }: FoundController) => Number(preset.startsWith('cluster-autoscaler/'));
  return all
    .filter((one, index) => all.findIndex((other) => keyOf(other) === keyOf(one)) === index)
    .sort((a, b) => isAutoscaler(b) - isAutoscaler(a));
}

function inRecord(record: InputRecord, podSpec: string, records: readonly InputRecord[]): FoundController[] {
  const containers = listAt(record.data, `${podSpec}.containers`).map((container) => {
    const line = commandLineOf(container, records);
    const [image = '', tag = ''] = (textAt(container, 'image') ?? '').replace(/^.*\/|@.*$/g, '').split(':');
    const programs = [image, ...line.program.map((word) => word.replace(/.*\//, ''))];
    // Karpenter's image is called `controller`, in a repository with its name.
    if (/karpenter[/-]controller\b/.test(`${textAt(container, 'image')}`) || line.env.has('KARPENTER_SERVICE'))
      programs.push('karpenter');
    // The rest of a tag may name the company that built the image.
    return { line, programs, tag: /^v?\d+(\.\d+)+/.exec(tag)?.[0] };
  });
  const provider = containers.find(({ programs }) => programs.some((one) => GARDENER_PROVIDER.test(one)));
  const providerFlags = provider?.line.flags.flatMap(({ name }) => (/^(machine|node)-/.test(name) ? name : [])) ?? [];
  return containers.flatMap(({ line, programs, tag }) => {
    const preset = presetOf(programs, line, record);
    const replicas = preset && countAt(record, 'spec.replicas');
    return preset ? [{ ...line, record, preset, tag, replicas: replicas || 1, providerFlags }] : [];
  });
}

function presetOf(programs: string[], { flags, env }: CommandLine, record: InputRecord): string | undefined {
  const runs = (pattern: RegExp) => programs.some((program) => pattern.test(program));
  const has = (pattern: RegExp) => flags.some(({ name }) => pattern.test(name));
  if (runs(/^machine-controller-manager$/)) return 'gardener-mcm';
  if (runs(/(^|-)cluster-api-controller(-(amd|arm)64)?$/)) return 'cluster-api';
  // Every provider of Cluster API calls its program `manager`, and only the core one has this label or this gate.
  const isCore =
    mapAt(record.data, 'metadata.labels')['cluster.x-k8s.io/provider'] === 'cluster-api' ||
    lastValue(flags, 'feature-gates')?.includes('MachineSetPreflightChecks=');
  if (isCore && runs(/^manager$/)) return 'cluster-api';
  if (runs(/^karpenter$/)) {
    if (![...env.keys()].some((name) => /^(ARM|AZURE|GCP|ALIBABA_CLOUD)_|^PROJECT_ID$/.test(name)))
      return 'karpenter/aws';
    throw problemIn(
      record,
      'this Karpenter is not for AWS, so it would reach a real cloud. There is a fake only for its AWS provider.',
    );
  }
  // A fork or a mirror may have any name, but it keeps the flags.
  const hasItsFlags = has(/^cloud-provider$/) && has(/^(nodes|node-group-auto-discovery|expander|scale-down-.*)$/);
  if (!hasItsFlags && !runs(/(^|-)cluster-autoscaler(-(amd|arm)64)?$/)) return undefined;

  const missing = flags.findLast(({ name }) => name === 'cloud-provider')?.missing;
  if (missing)
    throw problemIn(
      record,
      `--cloud-provider comes from ${missing}, which these files do not set. Add its ConfigMap to them.`,
    );
  const provider = lastValue(flags, 'cloud-provider');
  const known = presetsByProvider();
  if (provider && known.has(provider)) return known.get(provider);
  const cause = provider
    ? `--cloud-provider=${provider} would reach a real cloud, because scalesafe has no fake of it`
    : 'this cluster-autoscaler has no --cloud-provider, so it would reach its default, a real cloud';
  throw problemIn(
    record,
    `${cause}. There are fakes for ${[...known.keys()].join(', ')}; docs/platforms.md shows how to add one.`,
  );
}
