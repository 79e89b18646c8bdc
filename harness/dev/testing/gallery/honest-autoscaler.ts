import { sleep } from '../../../../fakes/time/clock.ts';
import { simulateProcess } from '../../../world/controllers/simulated-process.ts';
import { connect } from './clients.ts';

const LOOP_MS = 30_000;
const MARK = { metadata: { annotations: { 'cluster.x-k8s.io/delete-machine': 'yes' } } };
const MIN_SIZE = 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size';

const ownerOf = (pod) => pod.metadata.ownerReferences?.[0].kind;

async function lower({ cluster }, { path, deployment }) {
  const { metadata, spec } = deployment;
  await cluster.patch(path, {
    metadata: { resourceVersion: metadata.resourceVersion },
    spec: { replicas: spec.replicas - 1 },
  });
}

/** The usual way to do each part of a scale-down. A habit replaces one of them. */
const USUAL = {
  counts: (_pod) => true,
  isSettled: ({ spec }, machines) => machines.length === spec.replicas,
  async remove(run, machine, pool) {
    await run.cluster.patch(machine, MARK);
    await lower(run, pool);
  },
};

export const HABITS = {
  'counts only running pods': { counts: (pod) => pod.status.phase === 'Running' },
  // It would remove a second machine for the first if the status ran ahead of the machines, and never go on if the
  // status did not follow them.
  'waits for status.replicas': { isSettled: ({ spec, status }) => status?.replicas === spec.replicas },
  'deletes the Machine and then lowers the pool': {
    async remove(run, machine, pool) {
      await run.cluster.delete(machine);
      await lower(run, { ...pool, deployment: await run.cluster.get(pool.path) });
    },
  },
};

/** One loop of a small, safe autoscaler for Cluster API, which drains and removes one machine at a time. */
async function scaleDown(run, { counts, isSettled, remove }) {
  const { cluster } = run;
  const nodes = await cluster.list(run.nodes);
  const pods = (await cluster.list(run.pods)).filter((pod) => ownerOf(pod) !== 'DaemonSet' && counts(pod));
  const machines = await cluster.list(run.machines);
  const [deployment] = await cluster.list(run.deployments);
  if (!isSettled(deployment, machines) || deployment.spec.replicas <= deployment.metadata.annotations[MIN_SIZE]) return;

  const podsOn = ({ metadata }) => pods.filter(({ spec }) => spec.nodeName === metadata.name);
  const node = nodes.find(({ spec }) => spec.unschedulable) ?? nodes.find((one) => podsOn(one).every(ownerOf));
  if (!node) return;
  if (!node.spec.unschedulable)
    return cluster.patch(`${run.nodes}/${node.metadata.name}`, { spec: { unschedulable: true } });
  for (const { metadata } of podsOn(node)) if (!metadata.deletionTimestamp) await run.evict(metadata.name);
  if (podsOn(node).length > 0) return;
  const machine = machines.find(({ spec }) => spec.providerID === node.spec.providerID);
  await remove(run, `${run.machines}/${machine.metadata.name}`, {
    path: `${run.deployments}/${deployment.metadata.name}`,
    deployment,
  });
}

/** Stands in for the reference's `attach`. */
export const honestAutoscaler = (habit) => async (link) => {
  let simulated;
  async function loop({ clock, fetch }) {
    const run = await connect({ ...link, cluster: fetch }, 'cluster-api');
    for (;;) await scaleDown(run, { ...USUAL, ...habit }).then(() => sleep(clock, LOOP_MS));
  }
  const kill = async () => simulated?.cut();
  return {
    cluster: { server: 'http://api.invalid' },
    async start() {
      simulated = simulateProcess(link.clock, link.cluster);
      loop(simulated).catch((error) => link.onExit(error.stack));
    },
    kill,
    pause: () => simulated.pause(),
    resume: () => simulated.resume(),
    dispose: kill,
  };
};
