apiVersion: scalesafe/v1
kind: Contract
name: rollout-only-new/scale-in-spares-old
summary: A scale-in takes no working old machine while no new one works.
level: recommended
role: machine-controller
requires: [rolling-update]
references: [https://github.com/gardener/machine-controller-manager/issues/754]
catches:
  - { defect: proportional-scale-in, platforms: [gardener, cluster-api] }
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
  - on: machine.deleting
    never: machine.outdated && machine.available && !pool.machines.exists(m, m.available && !m.outdated)
    because: While the new template is unproven, a working machine that is given up cannot be had back.
  - always: pools.workers.machines.exists(m, m.live && !m.outdated)
    because: The new set must keep one machine, or the rollout could never show that it works.
