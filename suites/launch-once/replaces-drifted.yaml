apiVersion: scalesafe/v1
kind: Contract
name: launch-once/replaces-drifted
summary: Each drifted machine is replaced once, and keeps its pods until its replacement has joined.
level: required
role: provisioner
references: [https://karpenter.sh/docs/concepts/disruption/#drift]
catches:
  - { defect: drains-before-replacing, platforms: [karpenter] }
  - { defect: one-replacement-for-all, platforms: [karpenter] }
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
  # There are three pods, and each needs a machine: one that is new and open, or an old one that still has its pod.
  - on: [pod.evicted, pod.deleted]
    always: >-
      pool.machines.filter(m, m.name != machine.name && m.healthy
        && (m.outdated ? m.pods.exists(p, p.load != 'daemon') : m.live && !m.node.starting)).size() >= 3
      || pod.load == 'daemon'
    because: Each machine must wait for a replacement of its own, and not just for the first one.
  - count: { on: machine.created, atLeast: 2, atMost: 2 }
    because: Two machines can be replaced, and each needs one replacement.
  - finally: pendingPods == 0 && pools.workers.live == 3 && pools.workers.machines.all(m, m.outdated == (m.name == 'kept'))
    because: Every drifted machine must be replaced, but for the one whose pod may not be evicted.
