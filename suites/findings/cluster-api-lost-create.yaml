apiVersion: scalesafe/v1
kind: Incident
name: findings/cluster-api-lost-create
summary: When the reply to a new Machine is lost, its infrastructure is deleted, and the pool stays one server short.
role: machine-controller
incident:
  account: >-
    The operator raised a pool by one. The new Machine was stored, but the reply was a 504, so the set deleted the
    infrastructure that it had made for it. The set went on counting that Machine, which could never get a server. Only
    a MachineHealthCheck or an operator would have removed it.
  cause: >-
    `createMachines` (core/reconcilers/machineset/machineset_controller.go) takes any error to mean that the Machine was
    not created, and cleans up without looking.
  affected: Cluster API v1.14.0
  fixed: not fixed
  controller: cluster-api
given:
  pools:
    workers: { machines: [{ count: 1, load: pinned }] }
steps:
  - hold: { request: machine.create, at: after, end: error, for: 0s, as: lost-reply }
  - scale: { pool: workers, by: 1 }
  - await: { held: lost-reply }
  - settle
expect:
  - finally: pools.workers.machines.filter(m, m.live && m.healthy).size() == 2
    because: One lost reply must not leave the pool short for good.
