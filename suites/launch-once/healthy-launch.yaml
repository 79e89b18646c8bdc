apiVersion: scalesafe/v1
kind: Contract
name: launch-once/healthy-launch
summary: One pending pod gets one machine, though that takes minutes to join.
level: required
roles:
  autoscaler:
    catches:
      - { defect: overlooks-upcoming, platforms: [aws, rancher] }
  provisioner:
    catches:
      - { defect: forgets-launching, platforms: [karpenter] }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 2, load: pinned }] }
steps:
  # A Node that joined at once would take the pod before the controller could ask a second time.
  - stall: { stage: register, as: boot }
  - workload: { add: 1, for: workers }
  - await: { held: boot }
  - advance: 4m
  - settle
expect:
  - count: { on: machine.created, atLeast: 1, atMost: 1 }
    because: The machine that is on its way has room for the pod.
  - finally: pendingPods == 0 && pools.workers.available == 3
    because: The pod must get its machine, and keep it.
