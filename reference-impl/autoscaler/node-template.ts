import { parseResources, type Resources } from './resources.ts';
import { hardTaints, type Taint } from './taints.ts';

/** The kubelet's default limit, for a platform that does not state one. */
const MAX_PODS = '110';

/** What a pool says of the Nodes that it would make. An empty pool can be raised only if it says this. */
export interface NodeTemplate {
  allocatable: Resources;
  labels: Record<string, string>;
  taints: Taint[];
}

interface Stated {
  cpu?: string;
  memory?: string;
  pods?: string;
  labels?: Record<string, string>;
  taints?: Taint[];
}

export function nodeTemplate({ cpu, memory, pods = MAX_PODS, labels = {}, taints }: Stated): NodeTemplate | undefined {
  if (!cpu || !memory) return undefined;
  return { allocatable: parseResources({ cpu, memory, pods }), labels, taints: hardTaints(taints) };
}

/** Reads the annotations that Cluster API defines for scaling from zero. */
export function templateFromAnnotations(annotations: Record<string, string | undefined> = {}) {
  const stated = (name: string) => annotations[`capacity.cluster-autoscaler.kubernetes.io/${name}`];
  const entries = (name: string) => stated(name)?.split(',').filter(Boolean) ?? [];
  return nodeTemplate({
    cpu: stated('cpu'),
    memory: stated('memory'),
    pods: stated('maxPods'),
    labels: Object.fromEntries(entries('labels').map((entry) => entry.split('='))),
    taints: entries('taints').map((entry) => {
      const [pair = '', effect = ''] = entry.split(':');
      const [key = '', value] = pair.split('=');
      return { key, value, effect };
    }),
  });
}

/** Reads the tags that cluster-autoscaler defines for an Auto Scaling group. */
export function templateFromTags(tags: Record<string, string>) {
  function under(kind: string): [string, string][] {
    const prefix = `k8s.io/cluster-autoscaler/node-template/${kind}/`;
    return Object.entries(tags).flatMap(([key, value]) =>
      key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : [],
    );
  }
  const { cpu, memory, pods } = Object.fromEntries(under('resources'));
  const taints = under('taint').map(([key, text]) => {
    const [value, effect = ''] = text.split(':');
    return { key, value, effect };
  });
  return nodeTemplate({ cpu, memory, pods, labels: Object.fromEntries(under('label')), taints });
}
