import type { Platform } from './platform.ts';

/** Loaded on demand, so that a command pays only for the fakes that it uses. */
export const BUILT_IN_PLATFORMS: Record<string, () => Promise<Platform>> = {
  aws: async () => (await import('./aws/aws.ts')).aws,
  azure: async () => (await import('./azure/azure.ts')).azure,
  rancher: async () => (await import('./rancher/rancher.ts')).rancher,
  'cluster-api': async () => (await import('./cluster-api/cluster-api.ts')).clusterApi,
  gardener: async () => (await import('./gardener/gardener.ts')).gardener,
  karpenter: async () => (await import('./karpenter/karpenter.ts')).karpenter,
};
