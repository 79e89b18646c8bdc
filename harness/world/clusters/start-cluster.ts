import { UsageError } from '../../model/usage-error.ts';
import type { Cluster, ClusterSettings } from './cluster.ts';

export const CLUSTER_NAMES = ['embedded', 'local', 'testcontainers', 'kind', 'kubeconfig'] as const;
export type ClusterName = (typeof CLUSTER_NAMES)[number];

export type { ClusterSettings };

interface ClusterOptions extends ClusterSettings {
  name: ClusterName;
}

interface ClusterModule {
  start(settings: ClusterSettings, signal?: AbortSignal): Promise<Cluster>;
  /** Starts and changes nothing. Says what it found, or throws what is missing. */
  check(settings: ClusterSettings): Promise<string>;
}

/** Each module is imported on demand, so that a command loads only the libraries of the cluster that it uses. */
const MODULES: Record<ClusterName, () => Promise<ClusterModule>> = {
  embedded: () => import('./embedded.ts'),
  local: () => import('./local.ts'),
  testcontainers: () => import('./testcontainers.ts'),
  kind: () => import('./kind.ts'),
  kubeconfig: () => import('./kubeconfig.ts'),
};

const APPLIES_TO: Record<keyof ClusterSettings, ClusterName[]> = {
  kubernetesVersion: ['testcontainers', 'kind'],
  apiserverImage: ['testcontainers'],
  etcdImage: ['testcontainers'],
  kindName: ['kind'],
  kindImage: ['kind'],
  kindConfig: ['kind'],
  keepCluster: ['kind'],
  kubeconfig: ['kubeconfig'],
};

export const flagOf = (option: string) => `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** Problems that the user can fix are `UsageError`s. Whether it fails or is aborted, nothing is left running. */
export async function startCluster(options: ClusterOptions, signal?: AbortSignal): Promise<Cluster> {
  const { name } = options;
  if (!CLUSTER_NAMES.includes(name)) {
    throw new UsageError(`There is no cluster "${name}". Use one of: ${CLUSTER_NAMES.join(', ')}.`);
  }
  for (const [setting, clusters] of Object.entries(APPLIES_TO)) {
    if (!options[setting as keyof ClusterSettings] || clusters.includes(name)) continue;
    throw new UsageError(
      `${flagOf(setting)} has no effect on the ${name} cluster. Add --cluster ${clusters.join(' or ')}.`,
    );
  }
  signal?.throwIfAborted();
  return (await MODULES[name]()).start(normalized(options), signal);
}

interface ClusterCheck {
  name: ClusterName;
  usable: boolean;
  /** What was found, or what is missing and how to get it. */
  detail: string;
}

export async function checkCluster(options: ClusterOptions): Promise<ClusterCheck> {
  const { name } = options;
  const settings = normalized(options);
  try {
    return { name, usable: true, detail: await (await MODULES[name]()).check(settings) };
  } catch (error) {
    return { name, usable: false, detail: (error as Error).message };
  }
}

function normalized(settings: ClusterSettings): ClusterSettings {
  const { kubernetesVersion } = settings;
  if (kubernetesVersion === undefined) return settings;
  const version = /^v?(\d+\.\d+\.\d+(-[\w.]+)?)$/.exec(kubernetesVersion)?.[1];
  if (version) return { ...settings, kubernetesVersion: `v${version}` };
  throw new UsageError(`--kubernetes-version "${kubernetesVersion}" names no release. Give all three parts: v1.34.3.`);
}
