apiVersion: scalesafe/v1
kind: Contract
name: placeholder-safety/no-capacity
summary: When nothing launches, withdrawing the request loses no machine.
level: required
role: autoscaler
requires: [async-launch]
references: [https://github.com/kubernetes/autoscaler/issues/5829]
catches:
  - { defect: withdraws-twice, platforms: [aws] }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 3, load: pinned }] }
steps:
  - capacity: { pool: workers, as: shortage }
  - workload: { add: 2, for: workers }
  - await: { held: shortage }
  - await: { until: pools.workers.desired <= 3, orAfter: horizon }
  - advance: horizon
  - settle
expect:
  - on: machine.deleting
    never: pool.name == 'workers' && machine.pods.size() > 0
    because: Withdrawing a request that was not met must not cost a busy machine.
