apiVersion: scalesafe/v1
kind: Contract
name: priority-order/unhealthy-before-healthy
summary: An unhealthy machine goes before the one that the policy prefers.
level: required
role: machine-controller
references: [https://github.com/kubernetes-sigs/cluster-api/issues/9334]
catches:
  - { defect: ignores-health, platforms: [cluster-api] }
  - { defect: ignores-health, platforms: [gardener], cases: [oldest] }
cases:
  oldest: { policy: Oldest }
  newest: { policy: Newest }
  random: { policy: Random }
given:
  pools:
    workers:
      deletePolicy: $policy
      # `b` is in the middle by age and by name, so only its health speaks for it.
      machines: [{ name: a, load: movable }, { name: b, load: movable }, { name: c, load: movable }]
steps:
  - health: { machine: b, ready: false }
  - await: { loops: 2 }
  - scale: { pool: workers, to: 2 }
  - await: pools.workers.live <= 2
  - settle
expect:
  - on: machine.deleting
    always: machine.name == 'b'
    because: A healthy machine is not given up while an unhealthy one stays.
