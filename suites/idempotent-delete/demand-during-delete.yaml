apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/demand-during-delete
summary: While deletes are accepted and not yet carried out, a scale-up does not lower the pool.
level: recommended
role: autoscaler
requires: [targeted-delete, operations]
references: [https://github.com/kubernetes/autoscaler/issues/7432]
catches:
  - { defect: trusts-accepted-delete, platforms: [azure] }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { count: 3 }] }
steps:
  # The deletes will fail, and until the stall ends nobody can know that.
  - fail: { operation: delete, as: failure }
  - stall: { stage: operation, as: slow }
  - await: { held: slow }
  - advance: 5s
  - workload: { add: 1, for: workers }
  - await: { until: pendingPods == 0, orAfter: horizon }
  - clear: slow
  - await: { held: failure }
  - settle
expect:
  - on: machine.deleting
    never: machine.pods.size() > 0
    because: A delete may still fail, and a size that counts it as done then costs busy machines.
  - finally: pendingPods == 0 && pools.workers.desired == 5
    because: In the end every pod runs, and each machine that was spared is in use or has been removed.
