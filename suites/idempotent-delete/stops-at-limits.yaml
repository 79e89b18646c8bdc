apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/stops-at-limits
summary: Scaling stops at the pool's minimum and at its maximum.
level: required
role: autoscaler
requires: [targeted-delete]
references: [https://github.com/kubernetes/autoscaler/issues/7474]
catches:
  - { defect: ignores-min, platforms: [rancher, cluster-api, gardener] }
  - { defect: ignores-max, platforms: [rancher, cluster-api, gardener] }
given:
  pools:
    workers: { min: 2, max: 4, machines: [{ name: busy, load: pinned }, { count: 2 }] }
steps:
  - await: pools.workers.desired < 3
  - settle
  - workload: { add: 6, for: workers }
  - await: pools.workers.desired > 2
  - settle
expect:
  - always: pools.workers.desired >= 2 && pools.workers.desired <= 4
    because: The limits hold however many machines are idle, or pods pending.
