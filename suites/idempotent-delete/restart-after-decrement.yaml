apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/restart-after-decrement
summary: A restart does not make the autoscaler lower the pool again for the same machine.
level: required
role: autoscaler
requires: [targeted-delete]
references: [https://github.com/kubernetes/autoscaler/issues/7474]
catches:
  - { defect: decrement-on-restart, platforms: [rancher, cluster-api, gardener] }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { name: idle }] }
steps:
  - stall: { stage: reconcile, as: outage }
  - await: pools.workers.desired < 5
  - await: { loops: 1 }
  - process: restart
  - advance: horizon
  - clear: outage
  - settle
expect:
  - always: pools.workers.desired >= 4
    because: One machine was chosen, so the pool may shrink by one.
  - finally: machines.idle.gone && pools.workers.desired == 4
    because: The chosen machine is the one that goes, and the pool is lowered for it.
