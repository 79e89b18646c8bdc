apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/delete-fails-later
summary: After deletes that were accepted and then failed, a scale-up does not lower the pool.
level: required
role: autoscaler
requires: [targeted-delete, operations]
references: [https://github.com/kubernetes/autoscaler/issues/7432]
catches:
  - { defect: trusts-accepted-delete, platforms: [azure] }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { count: 3 }] }
steps:
  - fail: { operation: delete, as: failure }
  # Demand comes just after the controller has been told of a failure, before any cached size can have expired.
  - hold: { request: operation.read, at: after, when: faults.failure.fired >= 3, for: 0s, optional: true, as: news }
  # One that never asks is never told, so its demand comes just after the failure itself.
  - hold: { request: operation.read, at: after, for: 0s, optional: true, as: poll }
  - await: { held: failure }
  - await: { until: faults.news.fired > 0 || faults.poll.fired == 0 && faults.failure.fired >= 3, orAfter: horizon }
  - advance: 1s
  # Each raise is for fewer machines than were spared, so a size that leaves those out is below the real one. The first
  # meets a controller that keeps them closed, and the second one that has put them back to work.
  - workload: { add: 1, for: workers }
  - await: { until: pendingPods == 0, orAfter: horizon }
  - workload: { add: 3, for: workers }
  - await: { until: pendingPods == 0, orAfter: horizon }
  - settle
expect:
  - on: machine.deleting
    never: machine.pods.size() > 0
    because: A delete that failed has removed nothing, and a size that counts it as done costs busy machines.
  - finally: pendingPods == 0 && pools.workers.desired == 8
    because: In the end every pod runs, and each machine that was spared is in use or has been removed.
