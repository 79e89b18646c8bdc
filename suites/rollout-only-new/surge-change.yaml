apiVersion: scalesafe/v1
kind: Contract
name: rollout-only-new/surge-change
summary: Raising the size and lowering the surge in one write takes no running machine.
level: required
role: machine-controller
requires: [rolling-update]
references: [https://github.com/gardener/machine-controller-manager/issues/802]
catches:
  - { defect: empties-old-set, platforms: [gardener, cluster-api] }
without:
  ceiling: A race can overshoot the surge on some runs and not on others. respects-surge forces that race.
given:
  pools:
    workers:
      desired: 3
      maxSurge: 2
      machines: [{ count: 3, load: movable }, { count: 2, revision: 2, phase: Pending }]
steps:
  - stall: { stage: launch, as: blocked }
  - await: { loops: 1 }
  # Before and after, desired + maxSurge is 5, and so is the sum of the sets: there is nothing to add or remove.
  - scale: { pool: workers, to: 4, maxSurge: 1 }
  - advance: horizon
  - settle
expect:
  - always: pools.workers.available >= 3
    because: The pool was raised, so the three machines that work must stay until new ones do.
