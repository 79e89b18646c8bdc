apiVersion: scalesafe/v1
kind: Contract
name: placeholder-safety/slow-registration
summary: A machine that runs but has no Node yet is not taken for an unmet request.
level: required
role: autoscaler
requires: [async-launch]
references: [https://github.com/kubernetes/autoscaler/issues/5829]
catches:
  - { defect: unregistered-is-placeholder, platforms: [aws] }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 3, load: pinned }] }
steps:
  - capacity: { pool: workers, remaining: 1, as: shortage }
  - stall: { stage: register, as: slow-boot }
  - workload: { add: 2, for: workers }
  - await: faults.shortage.fired > 0 && faults['slow-boot'].fired > 0
  - await: { until: pools.workers.desired <= 4, orAfter: horizon }
  - advance: horizon
  - settle
expect:
  - on: machine.deleting
    never: pool.name == 'workers' && machine.pods.size() > 0
    because: Withdrawing a request that was not met must not cost a busy machine.
