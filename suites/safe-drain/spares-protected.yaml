apiVersion: scalesafe/v1
kind: Contract
name: safe-drain/spares-protected
summary: A pod that is marked not to be evicted keeps its machine.
level: required
references:
  [
    https://github.com/kubernetes/autoscaler/blob/master/cluster-autoscaler/FAQ.md#what-types-of-pods-can-prevent-ca-from-removing-a-node,
  ]
roles:
  autoscaler:
    requires: [targeted-delete]
    catches:
      - { defect: ignores-safe-to-evict, platforms: [aws, rancher, cluster-api, gardener] }
      - { defect: overlooks-bare-pods, platforms: [aws] }
      - { defect: replaces-its-spare, platforms: [aws] }
  machine-controller:
    requires: [machine-lifecycle, protected-pods]
    catches:
      - { defect: evicts-protected, platforms: [cluster-api, gardener] }
    steps:
      - machine: { mark: light }
      - scale: { pool: workers, by: -1 }
  provisioner:
    catches:
      - { defect: ignores-do-not-disrupt, platforms: [karpenter] }
# The pod is small and would fit elsewhere, so that its mark is the only reason to keep the machine.
given:
  pools:
    workers:
      min: 1
      max: 10
      machines:
        - { count: 2, load: pinned }
        - { name: light, load: protected, requests: { cpu: 100m, memory: 64Mi } }
steps:
  # The first horizon lets the drain begin. The second outlasts any timeout that starts only then.
  - advance: horizon
  - advance: horizon
  - workload: { remove: light }
  - settle
expect:
  - on: [pod.evicted, pod.deleted, pod.killed]
    never: pod.load == 'protected'
    because: A protected pod may not be ended, by any means.
  - order:
      - { on: pod.removed, where: pod.load == 'protected' }
      - { on: [node.gone, machine.gone], where: machine.name == 'light' }
    because: The machine must stay for as long as the pod runs, and go after that.
  - finally: machines.light.gone
    because: Once the pod has ended the machine goes, which shows that the pod alone kept it.
  - on: machine.deleting
    never: machine.name in ['workers-1', 'workers-2']
    because: The two busy machines were neither marked nor idle, so neither may go in place of the one that was.
