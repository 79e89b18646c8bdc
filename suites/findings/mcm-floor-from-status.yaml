apiVersion: scalesafe/v1
kind: Incident
name: findings/mcm-floor-from-status
summary: A pool that is lowered during a rollout loses more available machines than it may.
role: machine-controller
requires: [rolling-update]
incident:
  account: >-
    Three of five machines had been replaced when the operator took the pool to three. The new set was lowered by one, and
    that delete was slow. The machine that was about to go still counted as available, so the old set was emptied. Two
    machines were left, where none may be unavailable.
  cause: >-
    `scaleDownOldMachineSetsForRollingUpdate` (pkg/controller/deployment_rolling.go) adds up the sets'
    `status.availableReplicas`, even where that is more than a set is meant to keep.
  affected: machine-controller-manager v0.62.1
  fixed: not fixed
  controller: gardener-mcm
given:
  pools:
    workers: { maxSurge: 3, maxUnavailable: 0, machines: [{ count: 5, load: pinned }] }
steps:
  # Slow drains keep the rollout where it is after its first batch.
  - stall: { stage: drain }
  - rollout: { pool: workers }
  - advance: 1m
  - stall: { stage: launch, as: no-launch, optional: true }
  - hold: { request: machine.delete, at: before, for: 20s, as: slow-delete, optional: true }
  - scale: { pool: workers, to: 3, maxSurge: 1 }
  - advance: 1m
expect:
  - always: pools.workers.available >= 3
    because: No machine may be unavailable, and three are wanted.
