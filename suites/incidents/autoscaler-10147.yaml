apiVersion: scalesafe/v1
kind: Incident
name: autoscaler-10147
summary: An instance launches between the autoscaler's second look and its write, and a busy one is terminated.
role: autoscaler
requires: [async-launch]
incident:
  report: https://github.com/kubernetes/autoscaler/issues/10147
  account: >-
    Before it withdraws an unmet request, the autoscaler reads the group once more and sets the size to the number of
    instances that it finds. That write has no precondition. An instance that launches while it is on its way leaves
    the group one too large, and AWS picks the victim.
  affected: cluster-autoscaler 1.30.2 and later, with the AWS provider; reported on 1.33.4
  fixed: not fixed
  mitigations:
    - text: With scale-in protection on the group, a lowered size can take no instance.
      set: { protected: true }
catches:
  - { defect: recheck-then-write, platforms: [aws] }
parameters: { protected: false }
given:
  pools:
    workers: { min: 1, max: 10, protected: $protected, machines: [{ count: 3, load: pinned }] }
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
