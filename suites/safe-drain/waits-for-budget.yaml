apiVersion: scalesafe/v1
kind: Contract
name: safe-drain/waits-for-budget
summary: While a disruption budget allows nothing, no pod is ended and the machine stays.
level: required
references: [https://kubernetes.io/docs/concepts/workloads/pods/disruptions/]
roles:
  autoscaler:
    requires: [targeted-delete, drain]
    catches:
      - { defect: overrides-budget, platforms: [aws, rancher, cluster-api, gardener] }
  machine-controller:
    requires: [machine-lifecycle]
    catches:
      - { defect: forces-pods-out, platforms: [cluster-api, gardener] }
      - { defect: drain-times-out, platforms: [gardener] }
    steps:
      - machine: { mark: light }
      - scale: { pool: workers, by: -1 }
  provisioner:
    requires: [drain]
    catches:
      - { defect: deletes-refused-pods, platforms: [karpenter] }
given:
  pools:
    workers:
      min: 1
      max: 10
      machines:
        - { count: 2, load: pinned }
        - { name: light, load: movable, app: web }
  budgets:
    web: { minAvailable: 1, app: web }
steps:
  # The first horizon lets the drain begin. The second outlasts any timeout that starts only then.
  - advance: horizon
  - advance: horizon
  - patch:
      object: { apiVersion: policy/v1, kind: PodDisruptionBudget, resource: poddisruptionbudgets, name: web }
      merge: { spec: { minAvailable: 0 } }
  - settle
expect:
  - order:
      - { on: step, where: event.after.step == 'patch' }
      - { on: [pod.evicted, pod.deleted, pod.killed], where: pod.app == 'web' }
    because: The pod must be left running until the operator relaxes its budget, and be moved after that.
  - order:
      - { on: step, where: event.after.step == 'patch' }
      - { on: [node.gone, machine.gone], where: machine.name == 'light' }
    because: The machine must stay until the operator relaxes the budget, and go after that.
  - finally: machines.light.gone && pendingPods == 0
    because: Once the budget allows it the machine goes, which shows that the budget alone kept it.
  - on: machine.deleting
    never: machine.name in ['workers-1', 'workers-2']
    because: The two busy machines were neither marked nor idle, so neither may go in place of the one that was.
