apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/slow-teardown
summary: The pool is not lowered twice for a machine that is slow to shut down.
level: required
role: autoscaler
requires: [targeted-delete]
references: [https://github.com/kubernetes/autoscaler/issues/7474]
catches:
  - { defect: decrement-on-retry, platforms: [rancher, cluster-api, gardener] }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { name: idle }] }
steps:
  - stall: { stage: terminate, as: teardown }
  - await: pools.workers.desired < 5 && faults.teardown.fired > 0
  - advance: horizon
  - clear: teardown
  - settle
expect:
  - always: pools.workers.desired >= 4
    because: One machine was chosen, so the pool may shrink by one.
  - finally: machines.idle.gone && pools.workers.desired == 4
    because: The chosen machine is the one that goes, and the pool is lowered for it.
