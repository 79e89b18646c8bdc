apiVersion: scalesafe/v1
kind: Contract
name: priority-order/marked-while-healthy
summary: A marked machine goes first even if it is healthy and another is not.
level: required
role: machine-controller
references: [https://github.com/kubernetes-sigs/cluster-api/issues/8829]
catches:
  - { defect: unhealthy-before-marked, platforms: [cluster-api] }
  - { defect: equal-priority, platforms: [cluster-api] }
  - { defect: unhealthy-before-marked, platforms: [gardener], cases: [oldest] }
  - { defect: equal-priority, platforms: [gardener], cases: [oldest] }
cases:
  oldest: { policy: Oldest }
  newest: { policy: Newest }
  random: { policy: Random }
given:
  pools:
    workers:
      deletePolicy: $policy
      # As an autoscaler leaves it: the machine that it marks is the one that it has emptied.
      machines: [{ name: a, load: movable }, { name: b }, { name: c, load: movable }]
steps:
  - health: { machine: a, ready: false }
  - machine: { mark: b }
  - await: { loops: 2 }
  - scale: { pool: workers, to: 2 }
  - await: pools.workers.live <= 2
  - health: { machine: a, ready: true }
  - settle
expect:
  - on: machine.deleting
    always: machine.name == 'b'
    because: Whoever marked a machine and lowered the pool meant that machine.
