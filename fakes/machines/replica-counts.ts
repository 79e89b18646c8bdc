/** The status of a set or a deployment that has these machines. */
export function replicaCounts(machines: { running: boolean }[]) {
  const running = machines.filter((machine) => machine.running).length;
  return { replicas: machines.length, readyReplicas: running, availableReplicas: running };
}
