import { provisionerDefect } from './provisioner-defect.ts';

export const skipsEviction = provisionerDefect({
  name: 'skips-eviction',
  summary: 'Terminates an instance whose pods would fit elsewhere, and evicts none of them first.',
  swap: () => ({ drain: async () => 'empty' }),
});
