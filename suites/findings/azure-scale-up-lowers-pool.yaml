apiVersion: scalesafe/v1
kind: Incident
name: findings/azure-scale-up-lowers-pool
summary: A scale-up while deletes are running writes a size below the number of machines.
role: autoscaler
requires: [targeted-delete, operations]
incident:
  report: https://github.com/kubernetes/autoscaler/issues/7432
  account: >-
    Azure had accepted the deletes of two idle machines, and had not carried them out, when a pod needed a machine. The
    autoscaler's scale-up took the scale set from three to two. The deletes then failed, so Azure was left to remove a
    machine of its own choice.
  cause: >-
    `DeleteInstances` (azure_scale_set.go) lowers the cached size as soon as a delete is accepted, and `IncreaseSize`
    writes that size plus the increase. `strictCacheUpdates`, which is off by default, turns the early lowering off.
  affected: cluster-autoscaler 1.36.1, with the Azure provider
  fixed: not fixed
  controller: cluster-autoscaler/azure
  breaks: decrements-conserved
given:
  pools:
    workers: { min: 1, max: 6, machines: [{ count: 1, load: pinned }, { count: 2 }] }
steps:
  - fail: { operation: delete, as: failure }
  - stall: { stage: operation, as: slow }
  - await: { held: slow }
  - advance: 5s
  - workload: { add: 1 }
  - await: { until: pendingPods == 0 || pools.workers.desired < 3, orAfter: horizon }
  - clear: slow
  - await: { held: failure }
