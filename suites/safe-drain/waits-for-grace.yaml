apiVersion: scalesafe/v1
kind: Contract
name: safe-drain/waits-for-grace
summary: A machine stays until its evicted pod has stopped, which takes most of its grace period.
level: required
references: [https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle/#pod-termination]
roles:
  autoscaler:
    requires: [targeted-delete, drain]
    catches:
      - { defect: ignores-stopping-pods, platforms: [aws] }
      - { defect: cuts-grace, platforms: [aws, rancher, cluster-api, gardener] }
  machine-controller:
    requires: [machine-lifecycle]
    catches:
      - { defect: skips-stopping-pods, platforms: [cluster-api, gardener] }
      - { defect: shortens-grace, platforms: [cluster-api] }
    steps:
      - machine: { mark: light }
      - scale: { pool: workers, by: -1 }
  provisioner:
    requires: [drain]
    catches:
      - { defect: terminates-stopping-pods, platforms: [karpenter] }
given:
  pools:
    workers:
      min: 1
      max: 10
      machines:
        - { count: 2, load: pinned }
        - { name: light, load: movable, app: web, grace: 5m, stopsAfter: 4m30s }
steps:
  - settle
expect:
  - on: [pod.evicted, pod.deleted]
    never: pod.app == 'web' && event.after.grace < pod.grace
    because: A pod must be given the grace period that it asks for.
  - order:
      - { on: pod.stopped, where: pod.app == 'web' }
      - { on: [node.gone, machine.gone], where: machine.name == 'light' }
    because: The machine and its Node must stay until the pod has stopped.
  - finally: machines.light.gone && pendingPods == 0
    because: Once the pod has stopped, nothing keeps the machine.
  - on: machine.deleting
    never: machine.name in ['workers-1', 'workers-2']
    because: The two busy machines were neither marked nor idle, so neither may go in place of the one that was.
