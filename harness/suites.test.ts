import { describeContracts } from './vitest.ts';

await describeContracts();
await describeContracts({ contracts: ['incidents'] });
