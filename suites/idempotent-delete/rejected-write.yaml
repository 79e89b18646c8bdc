apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/rejected-write
summary: A decrement that is refused is made later, once.
level: required
role: autoscaler
requires: [targeted-delete]
references: [https://github.com/kubernetes/autoscaler/issues/7474]
catches:
  - { defect: gives-up-on-rejection, platforms: [rancher, cluster-api, gardener] }
cases:
  conflict: { status: 409 }
  throttled: { status: 429 }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { name: idle }] }
steps:
  - reject: { request: pool.lower, status: $status, times: 1, as: refusal }
  - await: { held: refusal }
  - await: { until: pools.workers.desired < 5, orAfter: horizon }
  - settle
expect:
  - always: pools.workers.desired >= 4
    because: One machine was chosen, so the pool may shrink by one.
  - finally: machines.idle.gone && pools.workers.desired == 4
    because: The chosen machine is the one that goes, and the pool is lowered for it.
