apiVersion: scalesafe/v1
kind: Contract
name: rollout-only-new/scale-in-keeps-floor
summary: A scale-in during a stuck rollout leaves enough machines running.
level: required
role: machine-controller
requires: [rolling-update]
references: [https://github.com/gardener/machine-controller-manager/issues/754]
catches:
  - { defect: scale-in-from-old, platforms: [gardener, cluster-api] }
given:
  pools:
    workers:
      desired: 3
      maxSurge: 2
      machines: [{ count: 3, load: movable }, { count: 2, revision: 2, phase: Pending }]
steps:
  - stall: { stage: launch, as: blocked }
  - await: { loops: 1 }
  - scale: { pool: workers, to: 2 }
  - advance: horizon
  - scale: { pool: workers, to: 1 }
  - advance: horizon
  - settle
expect:
  - always: pools.workers.available >= pools.workers.desired - pools.workers.maxUnavailable
    because: The new machines do not work, so they cannot stand in for the old ones.
