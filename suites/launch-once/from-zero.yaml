apiVersion: scalesafe/v1
kind: Contract
name: launch-once/from-zero
summary: An empty pool gets machines for the pods that only it can take.
level: required
references:
  [https://github.com/kubernetes/autoscaler/blob/master/cluster-autoscaler/FAQ.md#how-can-i-scale-a-node-group-to-0]
roles:
  autoscaler:
    catches:
      - { defect: needs-a-node-to-copy, platforms: [aws, rancher] }
  provisioner:
    catches:
      - { defect: ignores-selectors, platforms: [karpenter] }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 2, load: pinned }] }
    archive: { min: 0, max: 10 }
    batch: { min: 0, max: 10 }
steps:
  - workload: { add: 2, for: batch }
  - settle
expect:
  - count: { on: machine.created, where: pool.name == 'batch', atLeast: 2, atMost: 2 }
    because: Each of the two pods needs a machine to itself.
  - on: machine.created
    always: pool.name == 'batch'
    because: No other pool can take the pods.
  - finally: pendingPods == 0
    because: The pods must get their machines, and keep them.
