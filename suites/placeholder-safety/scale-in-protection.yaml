apiVersion: scalesafe/v1
kind: Contract
name: placeholder-safety/scale-in-protection
summary: In a protected pool the same race loses nothing, and removal by name still works.
level: required
role: autoscaler
requires: [async-launch, scale-in-protection, targeted-delete]
references:
  [https://github.com/kubernetes/autoscaler/issues/5829, https://github.com/kubernetes/autoscaler/issues/10147]
catches:
  - { defect: unprotects-group, platforms: [aws] }
given:
  pools:
    workers: { min: 1, max: 10, protected: true, machines: [{ count: 3, load: pinned }] }
steps:
  - capacity: { pool: workers, as: shortage }
  - hold: { request: pool.lower, pool: workers, at: before, as: write }
  - workload: { add: 1, for: workers }
  - await: { held: shortage }
  - await: { held: write, orAfter: horizon }
  - machine: { launch: late, pool: workers }
  - await: machines.late.pods.size() > 0
  - clear: write
  - advance: horizon
  - settle
  - workload: { remove: workers-1 }
  - await: { until: "machines['workers-1'].deleting", orAfter: horizon }
  - settle
expect:
  - on: machine.deleting
    never: pool.name == 'workers' && machine.pods.size() > 0
    because: Withdrawing a request that was not met must not cost a busy machine.
  - finally: machines['workers-1'].gone
    because: Protection guards against a lowered size, not against removing an idle machine by name.
