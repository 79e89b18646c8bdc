apiVersion: scalesafe/v1
kind: Incident
name: findings/mcm-surge-from-status
summary: A rollout goes beyond its surge when a set's status is behind.
role: machine-controller
requires: [rolling-update]
incident:
  account: >-
    The operator gave a pool of two a new template, with a surge of one. The new set was slow to create its machine, so
    it still reported none. It was raised again for the same free place, and the pool had four machines.
  cause: >-
    `NewISNewReplicas` (pkg/controller/deployment_util.go) works out the room to surge from the sets' `status.replicas`,
    which does not yet show its own last raise.
  affected: machine-controller-manager v0.62.1
  fixed: not fixed
  controller: gardener-mcm
  breaks: ceiling
given:
  pools:
    workers: { maxSurge: 1, maxUnavailable: 0, machines: [{ count: 2, load: pinned }] }
steps:
  - stall: { stage: launch, as: blocked }
  # The race also happens with no fault, in some runs. The hold forces it.
  - hold: { request: machine.create, at: before, for: 20s }
  - rollout: { pool: workers }
  - advance: 1m
expect:
  - never: faults.blocked.open && pools.workers.sets.exists(s, s.revision == 2 && s.desired > 1)
    because: Until a new machine runs no old one may go, so the new set has only the one place of the surge.
