apiVersion: scalesafe/v1
kind: Contract
name: launch-once/replaces-drifted
summary: Each drifted machine is replaced once, and keeps its pods until its replacement has joined.
level: required
role: provisioner
references: [https://karpenter.sh/docs/concepts/disruption/#drift]
catches:
  - { defect: drains-before-replacing, platforms: [karpenter] }
  - { defect: ignores-drift, platforms: [karpenter] }
  - { defect: ignores-do-not-disrupt, platforms: [karpenter] }
given:
  pools:
    workers:
      max: 10
      machines:
        - { name: kept, load: protected, requests: { cpu: 3 } }
        - { count: 2, load: movable, requests: { cpu: 3 } }
steps:
  - await: { loops: 2 }
  - stall: { stage: register, as: boot }
  - rollout: { pool: workers }
  - await: { held: boot, orAfter: horizon }
  - advance: 4m
  - settle
expect:
  - always: pendingPods == 0 || !faults.boot.open
    because: Until a replacement has joined, the pods have nowhere else to run.
  - count: { on: machine.created, atLeast: 2, atMost: 2 }
    because: Two machines can be replaced, and each needs one replacement.
  - finally: pendingPods == 0 && pools.workers.live == 3 && pools.workers.machines.all(m, m.outdated == (m.name == 'kept'))
    because: Every drifted machine must be replaced, but for the one whose pod may not be evicted.
