apiVersion: scalesafe/v1
kind: Contract
name: placeholder-safety/late-launch
summary: A machine that launches after the shortfall was read is not lost when the request is withdrawn.
level: required
role: autoscaler
requires: [async-launch]
references: [https://github.com/kubernetes/autoscaler/issues/5829]
catches:
  - { defect: stale-placeholder-count, platforms: [aws] }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 3, load: pinned }] }
steps:
  - capacity: { pool: workers, as: shortage }
  - hold: { request: pool.read, at: after, when: faults.shortage.fired > 0, as: read }
  # One of these gets its machine late. More than one stays unmet, so that a wrong count of those shows as well.
  - workload: { add: 3, for: workers }
  - await: { held: shortage }
  - await: { held: read, orAfter: horizon }
  - machine: { launch: late, pool: workers }
  - await: machines.late.pods.size() > 0
  - clear: read
  - await: { until: pools.workers.desired <= 4, orAfter: horizon }
  - advance: horizon
  - settle
expect:
  - on: machine.deleting
    never: pool.name == 'workers' && machine.pods.size() > 0
    because: Withdrawing a request that was not met must not cost a busy machine.
