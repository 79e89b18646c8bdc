apiVersion: scalesafe/v1
kind: Incident
name: findings/mcm-rollout-spares-preserved
summary: A rollout lowers a set for its failed machine, which is preserved, so a healthy one goes in its place.
role: machine-controller
requires: [rolling-update, preservation]
incident:
  account: >-
    One of three machines had failed and was preserved. The operator began a rollout that allowed none to be unavailable.
    The old set was lowered in order to drop its unhealthy machine, but deleted a busy one, and left two available.
  cause: >-
    `cleanupUnhealthyReplicas` (pkg/controller/deployment_rolling.go) assumes that a set deletes its unhealthy machines
    first, and so charges nothing against `maxUnavailable`. `ActiveMachines` (controller_utils.go) sorts preserved ones last.
  affected: machine-controller-manager v0.62.1
  fixed: not fixed
  controller: gardener-mcm
  breaks: floor
given:
  pools:
    workers: { maxSurge: 1, maxUnavailable: 0, preserveMax: 1, machines: [{ count: 2, load: pinned }, { name: sick }] }
steps:
  - health: { machine: sick, ready: false }
  - await: machines.sick.preserved
  - await: { loops: 3 }
  - rollout: { pool: workers }
  - advance: 2m
