import type { ApiServer, KubeObject } from '../../../fakes/kubernetes/api.ts';
import type { Random } from '../../../fakes/random.ts';
import type { Clock } from '../../../fakes/time/clock.ts';

/** How to get a cluster. Each setting is the command-line flag of the same name. */
export interface ClusterSettings {
  /** A release such as `v1.34.3`, which picks the default image. */
  kubernetesVersion?: string;
  apiserverImage?: string;
  etcdImage?: string;
  kindName?: string;
  kindImage?: string;
  /** The path of a kind configuration file, for a cluster that is created. */
  kindConfig?: string;
  keepCluster?: boolean;
  kubeconfig?: string;
}

/** A Kubernetes API server, started once and shared by every run of a command. */
export interface Cluster {
  /** As given to `--cluster`. */
  name: string;
  /** The server's own `gitVersion`. */
  version: string;
  /** A real server keeps real time, so runs on it cannot use the virtual clock. */
  real: boolean;
  /** Aborted, with the cause and the fix, when a real server has gone for good. */
  died?: AbortSignal;
  /** Gives one run its share of the cluster. It waits while other runs use definitions that conflict with these. */
  lease(options: LeaseOptions): Promise<Tenancy>;
  stop(): Promise<void>;
}

interface LeaseOptions {
  clock: Clock;
  random: Random;
  /** CustomResourceDefinitions that are served by the time the lease begins. */
  definitions: readonly KubeObject[];
}

/** One run's share of a cluster. Through `api` it looks like a cluster that holds nothing but this run. */
export interface Tenancy {
  /** Takes requests for any origin, and answers in JSON wherever the client accepts it. */
  api: ApiServer;
  /** The namespace that holds all of the run's namespaced objects. It has already been created. */
  namespace: string;
  /** Nodes are cluster-wide, so a run ends their names with this. Empty when the run has the server to itself. */
  nodeSuffix: string;
  /** Removes everything that the run made. */
  release(): Promise<void>;
}
