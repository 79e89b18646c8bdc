apiVersion: scalesafe/v1
kind: Contract
name: launch-once/hidden-instance
summary: A new machine that the cloud's lists leave out for a while is neither collected nor launched again.
level: required
references: [https://docs.aws.amazon.com/ec2/latest/devguide/eventual-consistency.html]
roles:
  autoscaler:
    catches:
      - { defect: collects-unknown-nodes, platforms: [aws] }
  provisioner:
    catches:
      - { defect: takes-unlisted-for-gone, platforms: [karpenter] }
# A Ready Node shows that its machine exists, whatever the list says. Each case goes without that sign for a while.
cases:
  slow-to-join: { boot: 3m, ready: true, then: 2m }
  briefly-unready: { boot: 1s, ready: false, then: 4m }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 2, load: pinned }] }
steps:
  - lag: { request: [pool.read, machine.read], behind: 5m, as: hidden }
  - stall: { stage: register, as: boot }
  - workload: { add: 1, for: workers, load: protected, requests: { cpu: 3 } }
  - await: { held: boot }
  - advance: $boot
  - clear: boot
  - await: pendingPods == 0
  - health: { machine: workers-new-1, ready: $ready }
  - advance: $then
  - health: { machine: workers-new-1, ready: true }
  - advance: 2m
  - settle
expect:
  - count: { on: machine.created, atLeast: 1, atMost: 1 }
    because: A launch that was accepted has not failed just because no list shows it yet.
  - count: { on: [machine.deleting, node.gone], atMost: 0 }
    because: A machine that no list shows yet has not gone.
  - count: { on: [pod.evicted, pod.deleted, pod.killed], atMost: 0 }
    because: The pod is marked not to be evicted, and nothing was wrong with its machine.
  - finally: pendingPods == 0 && pools.workers.available == 3
    because: The pod must get its machine, and keep it.
