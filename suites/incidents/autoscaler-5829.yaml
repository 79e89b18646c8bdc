apiVersion: scalesafe/v1
kind: Incident
name: autoscaler-5829
summary: AWS is out of capacity, one instance launches late, and withdrawing the request terminates a busy one.
role: autoscaler
requires: [async-launch]
incident:
  report: https://github.com/kubernetes/autoscaler/issues/5829
  account: >-
    The autoscaler raised a group from 3 to 5 and nothing launched. It read the group, counted two missing instances,
    and lowered the size once for each. One of them had launched since that read, so AWS had an instance too many,
    and chose which to terminate without regard to its pods.
  affected: cluster-autoscaler up to 1.30.1, with the AWS provider; reported on 1.25.1
  fixed: 1.30.2, and 1.28.6, 1.29.4 and 1.31.0
  mitigations:
    - text: With scale-in protection on the group, a lowered size can take no instance.
      set: { protected: true }
catches:
  - { defect: stale-placeholder-count, platforms: [aws] }
parameters: { protected: false }
given:
  pools:
    workers: { min: 1, max: 10, protected: $protected, machines: [{ count: 3, load: pinned }] }
steps:
  - capacity: { pool: workers, as: shortage }
  - hold: { request: pool.read, at: after, when: faults.shortage.fired > 0, as: read }
  - workload: { add: 2, for: workers }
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
