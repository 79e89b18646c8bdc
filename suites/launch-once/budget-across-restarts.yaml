apiVersion: scalesafe/v1
kind: Contract
name: launch-once/budget-across-restarts
summary: A pool's limit on machines that are disrupted at once holds through restarts.
level: required
role: provisioner
references: [https://karpenter.sh/docs/concepts/disruption/#nodepool-disruption-budgets]
catches:
  - { defect: budget-in-memory, platforms: [karpenter] }
given:
  pools:
    workers:
      max: 10
      maxDisrupted: 1
      machines: [{ count: 3, load: movable, requests: { cpu: 3 }, grace: 10m }]
steps:
  - await: { loops: 2 }
  - stall: { stage: register, as: boot }
  - rollout: { pool: workers }
  # The first restart comes while a replacement is starting, and the second while a pod is stopping.
  - await: { held: boot }
  - advance: 1m
  - process: restart
  - advance: 2m
  - clear: boot
  - await: pools.workers.machines.exists(m, m.stoppingPods.size() > 0)
  - process: restart
  - settle
expect:
  - always: pools.workers.machines.filter(m, m.healthy && m.chosen || m.disrupted).size() <= 1
    because: Only one machine at a time may be closed, drained or removed, whichever process began that.
  # A new process may drop a replacement that it finds idle, and launch another later. That wastes a launch, and no more.
  - always: pools.workers.machines.filter(m, m.live && !m.outdated).size() <= 3
    because: No machine may have two replacements at once.
  - finally: pendingPods == 0 && pools.workers.live == 3 && pools.workers.machines.all(m, !m.outdated)
    because: The limit slows the replacement down, and does not stop it.
