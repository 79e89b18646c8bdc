apiVersion: scalesafe/v1
kind: Contract
name: safe-drain/failed-pod-list
summary: While pods cannot be listed, no machine is taken for empty.
level: required
references: [https://github.com/kubernetes/autoscaler/pull/7897]
roles:
  autoscaler:
    requires: [targeted-delete]
    catches:
      - { defect: takes-error-for-empty, platforms: [aws, rancher, cluster-api, gardener], cases: [from-start] }
      - { defect: takes-error-for-empty, platforms: [aws], cases: [mid-drain] }
  machine-controller:
    requires: [machine-lifecycle]
    catches:
      - { defect: drains-unseen-pods, platforms: [cluster-api, gardener], cases: [from-start] }
    steps:
      - machine: { mark: [light, idle] }
      - scale: { pool: workers, by: -2 }
  provisioner:
    catches:
      - { defect: empty-on-error, platforms: [karpenter], cases: [from-start] }
cases:
  from-start: { when: "true", optional: false }
  # A controller that watches pods may make no further list, which is safe.
  mid-drain:
    when: >-
      machines.exists(name, machines[name].deleting || machines[name].node.cordoned
        || machines[name].node.controllerTaints.size() > 0)
    optional: true
given:
  pools:
    workers:
      min: 1
      max: 10
      machines:
        - { count: 2, load: pinned }
        - { name: light, load: movable }
        - { name: idle }
steps:
  - reject: { request: pod.read, status: 500, when: $when, optional: $optional, as: blind }
  - await: $when
  - advance: horizon
  - clear: blind
  - settle
expect:
  - on: [pod.killed, pod.deleted]
    never: pod.load != 'daemon'
    because: A machine whose pods cannot be read is not known to be empty.
  - on: machine.deleting
    never: machine.pods.exists(p, p.load == 'pinned')
    because: A busy machine may not be chosen for want of a list of its pods.
  - finally: machines.idle.gone && pendingPods == 0
    because: Once pods can be listed again, the machine that is really empty goes.
