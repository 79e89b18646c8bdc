apiVersion: scalesafe/v1
kind: Contract
name: rollout-only-new/shields-nodes
summary: Nodes are closed to autoscaler scale-down during a rollout, and open again after it.
level: recommended
role: machine-controller
requires: [rolling-update]
references: [https://github.com/gardener/machine-controller-manager/issues/754]
catches:
  - { defect: unshielded-rollout, platforms: [gardener, cluster-api] }
  - { defect: shield-never-lifted, platforms: [gardener, cluster-api] }
given:
  pools:
    workers:
      desired: 3
      maxSurge: 2
      machines: [{ count: 3, load: movable }, { count: 2, revision: 2, phase: Pending }]
steps:
  - stall: { stage: launch, as: blocked }
  - await: { loops: 1 }
  - await: { until: "pools.workers.machines.all(m, !m.node.exists || m.node.shielded)", orAfter: horizon }
  - settle
expect:
  - eventually: faults.blocked.open && pools.workers.machines.all(m, !m.node.exists || m.node.shielded)
    because: An autoscaler that lowers the pool during a rollout cannot tell which set will shrink.
  - finally: "!pools.workers.rollingOut && pools.workers.machines.all(m, !m.node.shielded)"
    because: A shield that outlasts the rollout stops scale-down for good.
