apiVersion: scalesafe/v1
kind: Contract
name: rollout-only-new/respects-surge
summary: A scale-out stays within the surge, even when a set's status is behind.
level: recommended
role: machine-controller
requires: [rolling-update]
references: [https://github.com/gardener/machine-controller-manager/issues/754]
catches:
  - { defect: surge-from-status, platforms: [gardener, cluster-api] }
given:
  pools:
    workers:
      desired: 3
      maxSurge: 2
      machines: [{ count: 3, load: movable }, { count: 2, revision: 2, phase: Pending }]
steps:
  - stall: { stage: launch, as: blocked }
  - await: { loops: 1 }
  # A controller that cannot see the machine it has created goes on reporting the set's old count.
  - lag: { request: machine.read, as: stale }
  - scale: { pool: workers, to: 4 }
  - await: { held: stale, orAfter: horizon }
  - advance: horizon
  - clear: stale
  - advance: horizon
  - settle
expect:
  - always: pools.workers.live <= pools.workers.desired + pools.workers.maxSurge
    because: The surge limit is what keeps a rollout within the account's quota.
