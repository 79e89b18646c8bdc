apiVersion: scalesafe/v1
kind: Contract
name: placeholder-safety/launch-during-write
summary: A machine that launches just before the pool is lowered is not lost.
level: required
role: autoscaler
requires: [async-launch]
references:
  [https://github.com/kubernetes/autoscaler/issues/5829, https://github.com/kubernetes/autoscaler/issues/10147]
catches:
  - { defect: stale-placeholder-count, platforms: [aws] }
  - { defect: recheck-then-write, platforms: [aws] }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 3, load: pinned }] }
steps:
  - capacity: { pool: workers, as: shortage }
  - hold: { request: pool.lower, pool: workers, at: before, as: write }
  - workload: { add: 2, for: workers }
  - await: { held: shortage }
  - await: { held: write, orAfter: horizon }
  - machine: { launch: late, pool: workers }
  - await: machines.late.pods.size() > 0
  - clear: write
  - advance: horizon
  - settle
expect:
  - on: machine.deleting
    never: pool.name == 'workers' && machine.pods.size() > 0
    because: Withdrawing a request that was not met must not cost a busy machine.
