import { action, integer, list, text } from '../action.ts';
import { INSTANCE_TYPES, type InstanceType } from '../instance-types.ts';
import { Unmodelled } from '../refusal.ts';

export const describeInstanceTypes = action(
  { InstanceType: list(text, 100), MaxResults: integer(5, 100).default(100), NextToken: text.optional() },
  ({ InstanceType: names, MaxResults, NextToken }, { pager }) => {
    const other = names.find((wanted) => !INSTANCE_TYPES.some(({ name }) => name === wanted));
    if (other) throw new Unmodelled(`instance type ${other}`);
    const { items, token } = pager.page(
      INSTANCE_TYPES.filter(({ name }) => names.length === 0 || names.includes(name)),
      { listing: 'ec2:types', keyOf: ({ name }) => name, size: MaxResults, token: NextToken },
    );
    return { instanceTypeSet: { item: items.map(typeView) }, nextToken: token };
  },
);

function typeView({ name, cpu, memoryMi }: InstanceType) {
  return {
    instanceType: name,
    currentGeneration: true,
    supportedUsageClasses: { item: ['on-demand', 'spot'] },
    processorInfo: { supportedArchitectures: { item: ['x86_64'] } },
    vCpuInfo: { defaultVCpus: cpu, defaultCores: cpu / 2, defaultThreadsPerCore: 2 },
    memoryInfo: { sizeInMiB: memoryMi },
  };
}
