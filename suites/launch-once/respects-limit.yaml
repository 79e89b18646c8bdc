apiVersion: scalesafe/v1
kind: Contract
name: launch-once/respects-limit
summary: More demand at once than a pool may serve fills the pool, and no more.
level: required
references: [https://github.com/kubernetes-sigs/karpenter/issues/2915]
roles:
  autoscaler:
    catches:
      - { defect: ignores-max, platforms: [rancher] }
  provisioner:
    catches:
      - { defect: limit-per-batch, platforms: [karpenter] }
      - { defect: counts-only-nodes, platforms: [karpenter] }
given:
  pools:
    workers: { min: 1, max: 3, machines: [{ count: 1, load: pinned }] }
steps:
  # Machines that have no Node yet count towards the limit too, also for a process that did not launch them.
  - stall: { stage: register, as: boot }
  - workload: { add: 5, for: workers }
  - await: { held: boot }
  - advance: 2m
  - process: restart
  - advance: 2m
  - settle
expect:
  - count: { on: machine.created, atLeast: 2, atMost: 2 }
    because: The pool has room for two more machines, however many pods wait.
  - finally: pools.workers.available == 3 && pendingPods == 3
    because: The room that there is must be used.
