apiVersion: scalesafe/v1
kind: Contract
name: safe-drain/dies-mid-drain
summary: When a machine dies during its drain, its Node is removed without waiting out a grace period.
level: recommended
references: [https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle/#pod-termination]
roles:
  autoscaler:
    requires: [targeted-delete, drain]
    catches:
      - { defect: holds-dead-node, platforms: [aws, rancher, cluster-api, gardener] }
  machine-controller:
    requires: [machine-lifecycle]
    catches:
      - { defect: waits-for-dead-pods, platforms: [cluster-api, gardener] }
    steps:
      - machine: { mark: light }
      - scale: { pool: workers, by: -1 }
  provisioner:
    requires: [drain]
    catches:
      - { defect: waits-for-dead-instance, platforms: [karpenter] }
given:
  pools:
    workers:
      min: 1
      max: 10
      machines:
        - { count: 2, load: pinned }
        - { name: light, load: movable, grace: 1h }
steps:
  - await: machines.light.stoppingPods.size() > 0
  - await: { loops: 2 }
  - machine: { vanish: light }
  # The limit is set by the pod's hour of grace, and by no timer of the controller's.
  - await:
      until: "!machines.light.node.exists && (machines.light.gone || machines.light.live)"
      orAfter: 50m
  - settle
expect:
  - on: step
    eventually: >-
      event.after.step == 'settle' && !machines.light.node.exists && (machines.light.gone || machines.light.live)
      && now - machines.light.phaseSince < 55.0 * 60.0
    because: The pod died with its machine, so the Node and any removal under way may not wait out its grace period.
  - finally: pendingPods == 0
    because: The pod must run elsewhere.
  - on: machine.deleting
    never: machine.name in ['workers-1', 'workers-2']
    because: The two busy machines were neither marked nor idle, so neither may go in place of the one that was.
