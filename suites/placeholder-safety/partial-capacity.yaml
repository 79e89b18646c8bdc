apiVersion: scalesafe/v1
kind: Contract
name: placeholder-safety/partial-capacity
summary: When one of three launches, withdrawing the other two loses no machine.
level: required
role: autoscaler
requires: [async-launch]
references: [https://github.com/kubernetes/autoscaler/issues/5829]
catches:
  - { defect: withdraws-whole-request, platforms: [aws] }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 3, load: pinned }] }
steps:
  - capacity: { pool: workers, remaining: 1, as: shortage }
  - workload: { add: 3, for: workers }
  - await: faults.shortage.fired > 0 && pendingPods == 2
  - await: { until: pools.workers.desired <= 4, orAfter: horizon }
  - advance: horizon
  - settle
expect:
  - on: machine.deleting
    never: pool.name == 'workers' && machine.pods.size() > 0
    because: Withdrawing a request that was not met must not cost a busy machine.
