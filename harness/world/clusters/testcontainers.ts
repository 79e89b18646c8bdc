import { ImageName } from 'testcontainers';
import { findEngine, prepareImage } from '../../system/processes/container-engine.ts';
import { type ContainerOptions, startContainer } from '../../system/processes/start-container.ts';
import type { Cluster, ClusterSettings } from './cluster.ts';
import { runControlPlane } from './server/control-plane.ts';
import { createCredentials } from './server/credentials.ts';
import { apiServerFlags, etcdFlags, type Layout, SERVER_ENV } from './server/flags.ts';
import { hostTenancies } from './tenancy/host-tenancies.ts';

/** The default images are the kube-apiserver and etcd that kubeadm installs for this version. */
const DEFAULT_VERSION = 'v1.34.3';
const DEFAULT_ETCD_IMAGE = 'registry.k8s.io/etcd:3.6.5-0';

const SCRATCH = '/scratch';
const LAYOUT: Layout = {
  secrets: '/scalesafe',
  data: `${SCRATCH}/etcd`,
  bindAddress: '0.0.0.0',
  apiPort: 6443,
  etcdPort: 2379,
  peerPort: 2380,
};

export async function start(settings: ClusterSettings, signal?: AbortSignal): Promise<Cluster> {
  const images = imagesOf(settings);
  await prepareImage(images.etcd, '--etcd-image', signal);
  await prepareImage(images.apiServer, '--apiserver-image', signal);
  const credentials = await createCredentials();
  const files = Object.fromEntries(
    Object.entries(credentials.files).map(([name, text]) => [`${LAYOUT.secrets}/${name}`, text]),
  );
  const run =
    (options: Omit<ContainerOptions, 'env' | 'files' | 'scratch' | 'onLine'>) => (onLine: (line: string) => void) =>
      startContainer({ ...options, env: SERVER_ENV, files, scratch: SCRATCH, onLine });
  const server = await runControlPlane(
    credentials,
    async (supervise) => {
      // The two share one network namespace, like a pod's containers, so etcd listens on nothing but its loopback.
      const etcd = await supervise(
        'etcd',
        run({ image: images.etcd, command: ['etcd', ...etcdFlags(LAYOUT)], port: LAYOUT.apiPort }),
      );
      const network = `container:${etcd.id}`;
      await supervise(
        'kube-apiserver',
        run({ image: images.apiServer, command: ['kube-apiserver', ...apiServerFlags(LAYOUT)], network }),
      );
      return `https://${etcd.address}`;
    },
    signal,
  );
  return hostTenancies({ name: 'testcontainers', server, needsServiceAccount: false, stop: server.stop });
}

export async function check(settings: ClusterSettings): Promise<string> {
  const engine = await findEngine();
  const describe = async (image: string) =>
    `${image} ${(await engine.image.exists(ImageName.fromString(image))) ? 'is present' : 'will be pulled'}`;
  const images = await Promise.all(Object.values(imagesOf(settings)).map(describe));
  return [`engine ${engine.info.containerRuntime.serverVersion}`, ...images].join('; ');
}

function imagesOf({ apiserverImage, etcdImage, kubernetesVersion = DEFAULT_VERSION }: ClusterSettings) {
  return {
    apiServer: apiserverImage ?? `registry.k8s.io/kube-apiserver:${kubernetesVersion}`,
    etcd: etcdImage ?? DEFAULT_ETCD_IMAGE,
  };
}
