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
  - advance: 1m
  - machine: { vanish: light }
  # This is measured against the pod's hour of grace, and against no timer of the controller's.
  - advance: 50m
  - settle
expect:
  - on: step
    never: >-
      event.after.step == 'settle' && (machines.light.node.exists || machines.light.deleting && !machines.light.gone)
    because: The pod died with its machine, so there is no grace period left to wait for.
  - finally: pendingPods == 0
    because: The pod must run elsewhere.
