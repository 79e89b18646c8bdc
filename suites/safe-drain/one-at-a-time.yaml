apiVersion: scalesafe/v1
kind: Contract
name: safe-drain/one-at-a-time
summary: Under a budget of one, pods leave one after the other, and then the machine goes.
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
        - { name: light, load: movable, pods: 3, app: web, readyAfter: 15s }
  budgets:
    web: { maxUnavailable: 1, app: web }
steps:
  - settle
expect:
  - always: budgets.web.healthy >= 2
    because: Of the three pods only one may be unavailable, so each must wait until the last one's replacement is ready.
  - finally: machines.light.gone && budgets.web.healthy == 3
    because: The budget refills as replacements become ready, so the drain can finish.
  - on: machine.deleting
    never: machine.name in ['workers-1', 'workers-2']
    because: The two busy machines were neither marked nor idle, so neither may go in place of the one that was.
