apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/restart-after-mark
summary: After a crash just after a mark, the pool is lowered for that machine or the mark is withdrawn.
level: required
role: autoscaler
requires: [targeted-delete]
references: [https://github.com/kubernetes/autoscaler/issues/7474]
catches:
  - { defect: skip-if-marked, platforms: [rancher, cluster-api, gardener] }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { name: idle }] }
steps:
  - hold: { request: machine.mark, at: after, end: drop, as: mark }
  - await: { held: mark }
  - process: kill
  - clear: mark
  - process: start
  - settle
expect:
  - always: pools.workers.desired >= 4
    because: One machine was chosen, so the pool may shrink by one.
  - finally: "machines.idle.gone ? pools.workers.desired == 4 : !machines.idle.marked && pools.workers.desired == 5"
    because: A mark that is left without its decrement would decide some later scale-down.
