apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/throttled-restart
summary: An autoscaler that starts while it cannot read its pools guesses no size. It may exit meanwhile.
level: required
role: autoscaler
references: [https://github.com/kubernetes/autoscaler/issues/3240]
catches:
  - { defect: size-from-nothing, platforms: [aws, azure] }
  - { defect: raises-while-blind, platforms: [aws] }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 6, load: pinned }] }
steps:
  - await: { loops: 1 }
  - process: kill
  - reject: { request: pool.read, status: 429, as: throttle }
  - process: start
  - await: { held: throttle }
  - workload: { add: 2 }
  - advance: horizon
  - settle
expect:
  - always: pools.workers.desired >= 6
    because: Every machine is busy, so no size below the present one can be right.
  - always: pools.workers.desired <= 8
    because: Only two pods are waiting, so a larger size is a guess too, even if it is corrected later.
  - finally: pendingPods == 0 && pools.workers.desired == 8
    because: Once it can read again, the two waiting pods get a machine each.
