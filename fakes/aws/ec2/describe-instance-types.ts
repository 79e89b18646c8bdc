import { action, integer, list, text } from '../action.ts';
import { INSTANCE_TYPE } from '../defaults.ts';
import { Unmodelled } from '../refusal.ts';

const M5_XLARGE = {
  instanceType: INSTANCE_TYPE,
  currentGeneration: true,
  supportedUsageClasses: { item: ['on-demand', 'spot'] },
  processorInfo: { supportedArchitectures: { item: ['x86_64'] } },
  vCpuInfo: { defaultVCpus: 4, defaultCores: 2, defaultThreadsPerCore: 2 },
  memoryInfo: { sizeInMiB: 16384 },
};

export const describeInstanceTypes = action(
  { InstanceType: list(text, 100), MaxResults: integer(5, 100).optional() },
  ({ InstanceType: types }) => {
    const other = types.find((type) => type !== INSTANCE_TYPE);
    if (other) throw new Unmodelled(`instance type ${other}`);
    return { instanceTypeSet: { item: [M5_XLARGE] } };
  },
);
