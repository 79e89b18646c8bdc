apiVersion: scalesafe/v1
kind: Incident
name: cluster-api-3417
summary: A rollout with no surge starts a new machine while the old one still exists.
role: machine-controller
requires: [rolling-update]
incident:
  report: https://github.com/kubernetes-sigs/cluster-api/issues/3417
  account: >-
    Workers held storage disks that each replacement was to take over, so the deployment had maxSurge 0 and
    maxUnavailable 1. A machine stopped counting as soon as its deletion began, and its replacement started while the
    disk was still attached to it.
  affected: Cluster API v0.3, up to v0.3.25.
  fixed: v0.4.0.
catches:
  - { defect: surge-ignores-deleting, platforms: [cluster-api, gardener] }
# It happens at any size.
parameters: { machines: 3 }
given:
  pools:
    workers: { maxSurge: 0, maxUnavailable: 1, machines: [{ count: $machines, load: movable }] }
steps:
  - await: { loops: 2 }
  - stall: { stage: terminate, as: teardown }
  - rollout: { pool: workers }
  - await: { held: teardown }
  - advance: horizon
  - settle
expect:
  - always: pools.workers.machines.size() <= pools.workers.desired + pools.workers.maxSurge
    because: A machine holds its disks and its quota until it has gone, so it counts against the surge until then.
  - finally: pools.workers.machines.all(m, !m.outdated)
    because: The rollout ends, one machine at a time.
