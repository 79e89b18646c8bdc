apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/several-at-once
summary: Three idle machines lower the pool by exactly three.
level: required
role: autoscaler
requires: [targeted-delete]
references: [https://github.com/kubernetes/autoscaler/issues/7474]
catches:
  - { defect: stale-size-write, platforms: [rancher, cluster-api] }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { name: a }, { name: b }, { name: c }] }
steps:
  - await: pools.workers.desired < 7
  - settle
expect:
  - always: pools.workers.desired >= 4
    because: Three machines were chosen, so the pool may shrink by three.
  - count: { on: pool.resized, where: "event.after.desired > pool.desired", atMost: 0 }
    because: Nothing asks for more machines, so a raise is a lost decrement.
  - finally: machines.a.gone && machines.b.gone && machines.c.gone && pools.workers.desired == 4
    because: Each chosen machine goes, and the pool is lowered for each.
