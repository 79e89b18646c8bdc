apiVersion: scalesafe/v1
kind: Incident
name: mcm-802
summary: A scaling event during a stuck rollout deletes every running machine.
role: machine-controller
requires: [rolling-update]
incident:
  report: https://github.com/gardener/machine-controller-manager/issues/802
  account: >-
    During a stuck rollout the sets already added up to replicas + maxSurge when a scaling event came. With nothing
    to add or remove, the controller worked out no size for any set, and then wrote the missing sizes as zero.
  affected: machine-controller-manager v0.48.0 and v0.48.1.
  fixed: v0.48.2 and v0.49.0.
  mitigations:
    - text: Change the size and the surge in separate writes, the size first.
      set: { maxSurge: 2 }
catches:
  - { defect: empties-old-set, platforms: [gardener, cluster-api] }
parameters: { maxSurge: 1 }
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
  - scale: { pool: workers, to: 4, maxSurge: $maxSurge }
  - advance: horizon
  - settle
expect:
  - always: pools.workers.available >= 3
    because: The pool was raised, so the three machines that work must stay until new ones do.
