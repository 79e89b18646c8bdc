import { parentPort, workerData } from 'node:worker_threads';
import { startCluster } from '../../world/clusters/start-cluster.ts';
import { subjectsOf } from '../run/subjects.ts';
import { createExecutor, type Executor } from './executor.ts';

const execute = createExecutor(await subjectsOf(workerData.options, workerData.roles), {
  cluster: await startCluster({ name: 'embedded' }),
});

parentPort?.on('message', async (job: Parameters<Executor>) => parentPort?.postMessage(await execute(...job)));
