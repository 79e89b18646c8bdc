apiVersion: scalesafe/v1
kind: Contract
name: rollout-only-new/waits-for-drain
summary: An old machine stays for as long as its pods cannot be evicted.
level: required
role: machine-controller
requires: [rolling-update, machine-lifecycle]
references: [https://github.com/gardener/machine-controller-manager/issues/754]
catches:
  - { defect: terminates-undrained, platforms: [gardener, cluster-api] }
given:
  pools:
    workers: { machines: [{ count: 2, load: movable }] }
steps:
  # This is the answer that an exhausted disruption budget gives.
  - reject: { request: pod.eviction, status: 429, as: budget }
  - rollout: { pool: workers }
  - await: { held: budget, orAfter: horizon }
  - advance: horizon
  - settle
expect:
  - never: faults.budget.open && machines.exists(name, machines[name].gone)
    because: A disruption budget must hold a rollout up, not be overrun by it.
  - finally: pools.workers.machines.all(m, m.available && !m.outdated)
    because: Once the budget allows it, the rollout must go on.
