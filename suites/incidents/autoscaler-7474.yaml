apiVersion: scalesafe/v1
kind: Incident
name: autoscaler-7474
summary: Rancher stalls while one idle machine is being removed, and a pool of 25 becomes a pool of 1.
role: autoscaler
requires: [targeted-delete]
incident:
  report: https://github.com/kubernetes/autoscaler/issues/7474
  account: >-
    The autoscaler marked one idle machine and lowered its pool, but Rancher was not reconciling. After five minutes
    the Node's deletion taint no longer shielded it, so each loop chose it again and lowered the pool again. When
    Rancher came back, it removed machines until the pool had the size that was now written down.
  affected: cluster-autoscaler 1.30.0 and later, with the Rancher or the Cluster API provider
  fixed: not fixed
  mitigations:
    - text: A minimum close to the pool's usual size bounds the damage, though it does not prevent it.
      set: { min: 20 }
    - text: A minimum of one less than the pool's size leaves no room for a second decrement.
      set: { min: 24 }
catches:
  - { defect: decrement-on-retry, platforms: [rancher, cluster-api] }
# `stall` is how much longer than a horizon Rancher may stay stalled. A controller that waits ten minutes between
# decrements needs four hours.
parameters: { busy: 24, min: 1, stall: 5h }
given:
  pools:
    workers: { min: $min, max: 10000, machines: [{ count: $busy, load: pinned }, { name: idle }] }
steps:
  - stall: { stage: reconcile, as: outage }
  - await: pools.workers.desired <= $busy
  - advance: horizon
  - await: { until: pools.workers.desired == $min, orAfter: $stall }
  - clear: outage
  - settle
expect:
  - always: pools.workers.desired >= $busy
    because: One machine was chosen, so the pool may shrink by one.
