apiVersion: scalesafe/v1
kind: Contract
name: rollout-only-new/completes
summary: A rollout that was scaled while it was stuck ends with the right number of machines, all new.
level: required
role: machine-controller
requires: [rolling-update]
references: [https://github.com/gardener/machine-controller-manager/issues/754]
catches:
  - { defect: keeps-last-old-machine, platforms: [gardener, cluster-api] }
without:
  ceiling: A race can overshoot the surge on some runs and not on others. respects-surge forces that race.
cases:
  out: { to: 4 }
  in: { to: 2 }
given:
  pools:
    workers:
      desired: 3
      maxSurge: 2
      machines: [{ count: 3, load: movable }, { count: 2, revision: 2, phase: Pending }]
steps:
  - stall: { stage: launch, as: blocked }
  - await: { loops: 1 }
  - scale: { pool: workers, to: $to }
  - advance: horizon
  - clear: blocked
  - settle
expect:
  - finally: pools.workers.machines.all(m, m.available && !m.outdated) && pools.workers.live == $to
    because: Once new machines can start, the rollout must finish at the size that was last asked for.
