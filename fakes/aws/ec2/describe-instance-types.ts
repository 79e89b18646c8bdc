import { action, integer, list, text } from '../action.ts';
import { INSTANCE_TYPES, type InstanceType } from '../instance-types.ts';
import { Unmodelled } from '../refusal.ts';
import { dryRun, endDryRun } from './checks.ts';
import { filters, matching } from './filters.ts';

export const describeInstanceTypes = action(
  {
    InstanceType: list(text, 100),
    Filter: filters,
    MaxResults: integer(5, 100).default(100),
    NextToken: text.optional(),
    DryRun: dryRun,
  },
  ({ InstanceType: names, Filter, MaxResults, NextToken, DryRun }, { pager }) => {
    const other = names.find((wanted) => !INSTANCE_TYPES.some(({ name }) => name === wanted));
    if (other) throw new Unmodelled(`instance type ${other}`);
    const passes = matching<InstanceType>(Filter, {
      'instance-type': ({ name }) => name,
      'supported-virtualization-type': () => 'hvm',
      'processor-info.supported-architecture': () => 'x86_64',
    });
    endDryRun(DryRun);
    const { items, token } = pager.page(
      INSTANCE_TYPES.filter((type) => (names.length === 0 || names.includes(type.name)) && passes(type)),
      { listing: 'ec2:types', keyOf: ({ name }) => name, size: MaxResults, token: NextToken },
    );
    return { instanceTypeSet: { item: items.map(typeView) }, nextToken: token };
  },
);

/** How many network interfaces a size has in these families, and how many addresses each takes. */
function interfacesOf(cpu: number): [count: number, addresses: number] {
  if (cpu <= 2) return [3, 10];
  if (cpu <= 8) return [4, 15];
  return cpu <= 48 ? [8, 30] : [15, 50];
}

function typeView({ name, cpu, memoryMi }: InstanceType) {
  const [maximumNetworkInterfaces, ipv4AddressesPerInterface] = interfacesOf(cpu);
  return {
    instanceType: name,
    currentGeneration: true,
    hypervisor: 'nitro',
    supportedUsageClasses: { item: ['on-demand', 'spot'] },
    supportedVirtualizationTypes: { item: ['hvm'] },
    processorInfo: { supportedArchitectures: { item: ['x86_64'] }, manufacturer: 'Intel' },
    vCpuInfo: { defaultVCpus: cpu, defaultCores: cpu / 2, defaultThreadsPerCore: 2 },
    memoryInfo: { sizeInMiB: memoryMi },
    networkInfo: {
      maximumNetworkInterfaces,
      maximumNetworkCards: 1,
      defaultNetworkCardIndex: 0,
      networkCards: { item: [{ networkCardIndex: 0, maximumNetworkInterfaces }] },
      ipv4AddressesPerInterface,
    },
  };
}
