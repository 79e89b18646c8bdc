import type { NodeTemplate } from '../cloud/cloud.ts';

export interface InstanceType {
  name: string;
  cpu: number;
  memoryMi: number;
  /** On demand, in dollars an hour. */
  price: number;
}

/** The GiB and the price for each vCPU, and the sizes, of three families that are in cluster-autoscaler's static list. */
const FAMILIES = [
  { family: 'c5', ratio: 2, rate: 0.0425, cpus: [2, 4, 8, 16, 36, 48, 72, 96] },
  { family: 'm5', ratio: 4, rate: 0.048, cpus: [2, 4, 8, 16, 32, 48, 64, 96] },
  { family: 'r5', ratio: 8, rate: 0.063, cpus: [2, 4, 8, 16, 32, 48, 64, 96] },
];

const sizeName = (cpu: number) => (cpu === 2 ? 'large' : cpu === 4 ? 'xlarge' : `${cpu / 4}xlarge`);

/** Smallest first. */
export const INSTANCE_TYPES: readonly InstanceType[] = FAMILIES.flatMap(({ family, ratio, rate, cpus }) =>
  cpus.map((cpu) => ({ name: `${family}.${sizeName(cpu)}`, cpu, memoryMi: cpu * ratio * 1024, price: cpu * rate })),
).sort((a, b) => a.cpu - b.cpu || a.memoryMi - b.memoryMi);

/** The smallest type that can hold such a Node. What is left over counts as reserved by the kubelet. */
export function instanceTypeOf({ cpu, memoryMi }: Pick<NodeTemplate, 'cpu' | 'memoryMi'>): InstanceType {
  const found = INSTANCE_TYPES.find((type) => type.cpu >= cpu && type.memoryMi >= memoryMi);
  if (found) return found;
  throw new Error(`no instance type has ${cpu} CPUs and ${memoryMi}Mi. Keep \`machineSize\` within 96 CPUs and 768Gi`);
}
