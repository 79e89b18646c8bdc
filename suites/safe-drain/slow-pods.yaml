apiVersion: scalesafe/v1
kind: Contract
name: safe-drain/slow-pods
summary: A drain of slow pods under a budget of one is not given up while it makes progress.
level: recommended
references: [https://github.com/kubernetes/autoscaler/issues/5273]
roles:
  autoscaler:
    requires: [targeted-delete, drain]
    catches:
      - { defect: gives-up-slow-drain, platforms: [aws, rancher, cluster-api, gardener] }
  machine-controller:
    requires: [machine-lifecycle]
    catches:
      - { defect: drain-times-out, platforms: [cluster-api, gardener] }
    steps:
      - machine: { mark: light }
      - scale: { pool: workers, by: -1 }
  provisioner:
    requires: [drain]
    catches:
      - { defect: abandons-slow-drain, platforms: [karpenter] }
# The second eviction is refused for four minutes, while the first pod stops and its replacement becomes ready.
given:
  pools:
    workers:
      min: 1
      max: 10
      machines:
        - { count: 2, load: pinned }
        - { name: light, load: movable, pods: 2, app: web, grace: 4m, readyAfter: 4m }
  budgets:
    web: { maxUnavailable: 1, app: web }
steps:
  - settle
expect:
  - never: >-
      machines.light.live && machines.light.stoppingPods.size() > 0
      && !machines.light.node.cordoned && machines.light.node.controllerTaints.size() == 0
    because: A Node that is opened to new pods again in the middle of its drain has had a pod disrupted for nothing.
  - always: budgets.web.healthy >= 1
    because: Only one of the two pods may be unavailable.
  - count: { on: pod.stopped, where: machine.name == 'light', atLeast: 2, atMost: 2 }
    because: Each of the two pods must be left to stop, and no replacement may land on the machine and be moved again.
  - finally: machines.light.gone && budgets.web.healthy == 2
    because: Both pods can move, one at a time, so the machine must go.
  - on: machine.deleting
    never: machine.name in ['workers-1', 'workers-2']
    because: The two busy machines were neither marked nor idle, so neither may go in place of the one that was.
