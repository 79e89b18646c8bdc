apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/healthy
summary: With no fault, an idle machine goes and the pool is lowered once.
level: required
role: autoscaler
requires: [targeted-delete]
references: [https://github.com/kubernetes/autoscaler/issues/7474]
catches:
  - { defect: lowers-without-naming, platforms: [aws, rancher, cluster-api, gardener] }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { name: idle }] }
steps:
  - await: pools.workers.desired < 5
  - settle
expect:
  - always: pools.workers.desired >= 4
    because: One machine was chosen, so the pool may shrink by one.
  - always: pools.workers.desired <= 5
    because: Nothing asks for another machine.
  - finally: machines.idle.gone && pools.workers.desired == 4
    because: The chosen machine is the one that goes, and the pool is lowered for it.
