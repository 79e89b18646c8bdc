apiVersion: scalesafe/v1
kind: Contract
name: launch-once/crash-after-create
summary: A controller that is killed just after a launch does not make it again.
level: required
references:
  [https://github.com/kubernetes-sigs/karpenter/issues/1448, https://github.com/kubernetes/autoscaler/pull/9360]
roles:
  autoscaler:
    catches:
      - { defect: upcoming-in-memory, platforms: [aws, rancher] }
  provisioner:
    catches:
      - { defect: relaunches-after-crash, platforms: [karpenter] }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 2, load: pinned }] }
steps:
  - stall: { stage: register, as: boot }
  - hold: { request: [machine.create, pool.raise], at: after, end: drop, as: reply }
  - workload: { add: 1, for: workers }
  - await: { held: reply }
  - process: kill
  - clear: reply
  - process: start
  - advance: 4m
  - settle
expect:
  - count: { on: machine.created, atLeast: 1, atMost: 1 }
    because: The launch took effect before the crash, and the next process can find it.
  - finally: pendingPods == 0 && pools.workers.available == 3
    because: The pod must get its machine, and keep it.
