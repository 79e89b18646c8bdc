import { azureProvider } from '../../autoscaler/azure/azure-provider.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';

export const spotSizeNeverExpires = autoscalerDefect({
  name: 'spot-size-never-expires',
  summary: 'Reads the size of a Spot pool only once, so after an eviction it waits for machines that never come.',
  platforms: ['azure'],
  report: 'https://github.com/kubernetes/autoscaler/issues/7373',
  swap: () => ({
    azureProvider(api, context) {
      const cached = new Map<string, number>();
      return azureProvider(
        {
          ...api,
          async list() {
            const scaleSets = await api.list();
            for (const { name, sku, properties } of scaleSets) {
              if (properties.virtualMachineProfile?.priority !== 'Spot') continue;
              sku.capacity = cached.get(name) ?? sku.capacity;
              cached.set(name, sku.capacity);
            }
            return scaleSets;
          },
          async setCapacity(name, capacity, etag) {
            await api.setCapacity(name, capacity, etag);
            cached.set(name, capacity);
          },
          async deleteMachines(name, instanceIds) {
            const operation = await api.deleteMachines(name, instanceIds);
            cached.set(name, Number(cached.get(name)) - instanceIds.length);
            return operation;
          },
        },
        context,
      );
    },
  }),
});
