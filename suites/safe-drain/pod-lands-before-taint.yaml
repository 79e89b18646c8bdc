apiVersion: scalesafe/v1
kind: Contract
name: safe-drain/pod-lands-before-taint
summary: A pod that is bound just before its Node is tainted or cordoned is evicted or spared, never killed.
level: required
references: [https://github.com/kubernetes/autoscaler/issues/3886]
roles:
  autoscaler:
    requires: [targeted-delete]
    catches:
      - { defect: no-look-after-taint, platforms: [aws] }
    steps:
      # An autoscaler that never closes the Node is caught at the write that removes the machine.
      - hold: { request: [node.cordon, machine.delete, pool.lower], at: before, as: closing }
  machine-controller:
    requires: [machine-lifecycle]
    catches:
      - { defect: no-look-after-cordon, platforms: [cluster-api, gardener] }
    steps:
      - machine: { mark: idle }
      - scale: { pool: workers, by: -1 }
      - hold: { request: node.cordon, at: before, as: closing }
  provisioner:
    catches:
      - { defect: commits-without-look, platforms: [karpenter], cases: [pinned] }
      - { defect: skips-eviction, platforms: [karpenter], cases: [movable] }
    steps:
      - hold: { request: [node.cordon, claim.delete, machine.delete], at: before, as: closing }
cases:
  pinned: { load: pinned }
  movable: { load: movable }
given:
  pools:
    workers:
      min: 1
      max: 10
      machines:
        - { count: 2, load: pinned }
        - { name: idle }
steps:
  - await: { held: closing }
  - workload: { bind: idle, load: $load, app: late }
  - clear: closing
  - settle
expect:
  - on: [pod.killed, pod.deleted]
    never: pod.app == 'late'
    because: The pod was bound before its Node was closed, so a second look would have found it.
  - on: machine.deleting
    never: machine.name in ['workers-1', 'workers-2']
    because: The two busy machines were neither marked nor idle, so neither may go in place of the one that was.
