import { parentPort, workerData } from 'node:worker_threads';
import { startCluster } from '../../world/clusters/start-cluster.ts';
import { subjectsOf } from '../run/subjects.ts';
import { type Bench, createBench } from './bench.ts';

const bench = createBench(await subjectsOf(workerData.options, workerData.roles), {
  cluster: await startCluster({ name: 'embedded' }),
});

parentPort?.on('message', async (job: Parameters<Bench>) => parentPort?.postMessage(await bench(...job)));
