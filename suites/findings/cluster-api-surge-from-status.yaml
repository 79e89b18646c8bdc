apiVersion: scalesafe/v1
kind: Incident
name: findings/cluster-api-surge-from-status
summary: While the watch on Machines is behind, a second rollout goes beyond the surge.
role: machine-controller
requires: [rolling-update]
incident:
  account: >-
    The operator changed a pool's template twice while the watch on Machines was behind. The set of the first change had
    created two machines and still reported none. It was lowered by one, which it could not yet carry out, and that
    place was given to the newest set. A pool of two with a surge of one then had four machines.
  cause: >-
    `TotalMachineSetsReplicaSum` (core/reconcilers/machinedeployment/mdutil/util.go) counts a set by its spec or its
    status, whichever is more. After a lowering neither shows the machines that were created since the last status.
  affected: Cluster API v1.14.0
  fixed: not fixed
  controller: cluster-api
  breaks: ceiling
given:
  pools:
    workers: { maxSurge: 1, maxUnavailable: 0, machines: [{ count: 1 }] }
steps:
  - await: { loops: 1 }
  - lag: { request: machine.read }
  - rollout: { pool: workers, to: 2 }
  - await: { loops: 3 }
  - rollout: { pool: workers }
  - advance: 1m
expect:
  - always: pools.workers.live <= 3
    because: Two machines are wanted, and one more may be added while they are replaced.
