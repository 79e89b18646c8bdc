apiVersion: scalesafe/v1
kind: Incident
name: findings/mcm-creates-again
summary: While its watch is behind, a set creates the same missing machine twice.
role: machine-controller
incident:
  report: https://github.com/gardener/machine-controller-manager/issues/1091
  account: >-
    The operator raised a pool by one while the watch on machines was behind. The set did not see the machine that it
    had created, and created another.
  cause: >-
    `reconcileClusterMachineSet` (pkg/controller/machineset.go) records the creations that it expects, but its check of
    them, `SatisfiedExpectations`, is commented out.
  affected: machine-controller-manager v0.62.1
  fixed: not fixed
  controller: gardener-mcm
given:
  pools:
    workers: { machines: [{ count: 1, load: pinned }] }
steps:
  - await: { loops: 1 }
  - lag: { request: machine.read }
  - scale: { pool: workers, by: 1 }
  - advance: 1m
expect:
  - always: pools.workers.live <= 2
    because: One machine was asked for.
