apiVersion: scalesafe/v1
kind: Contract
name: rollout-only-new/scale-out
summary: A scale-out during a rollout goes to the new set alone.
level: required
role: machine-controller
requires: [rolling-update]
references: [https://github.com/gardener/machine-controller-manager/issues/754]
catches:
  - { defect: proportional-scale-out, platforms: [gardener, cluster-api] }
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
  - scale: { pool: workers, to: 4 }
  - advance: horizon
  - settle
expect:
  - on: set.resized
    never: "!set.newest && event.after.desired > set.desired"
    because: An old set may only shrink. Machines added to it are outdated from the start.
  - on: machine.created
    always: set.newest
    because: Every machine that is added must have the new template.
