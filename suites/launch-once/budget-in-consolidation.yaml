apiVersion: scalesafe/v1
kind: Contract
name: launch-once/budget-in-consolidation
summary: A pool's limit on machines that are disrupted at once holds when they are merely not needed.
level: required
role: provisioner
requires: [drain]
references: [https://karpenter.sh/docs/concepts/disruption/#nodepool-disruption-budgets]
catches:
  - { defect: budget-only-for-drift, platforms: [karpenter] }
given:
  pools:
    workers:
      max: 10
      maxDisrupted: 1
      machines: [{ count: 2, load: pinned }, { count: 2, load: movable, grace: 2m }, { count: 2 }]
steps:
  - settle
expect:
  - always: pools.workers.disrupted <= 1
    because: Only one machine at a time may be closed, drained or removed, whether it is empty or lightly used.
  - finally: pendingPods == 0 && pools.workers.live == 2
    because: The limit slows consolidation down, and does not stop it.
