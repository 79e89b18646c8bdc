apiVersion: scalesafe/v1
kind: Contract
name: priority-order/no-extra-deletion
summary: A scale-down by one removes one machine, though the others turn unhealthy while it is going.
level: required
role: machine-controller
references: [https://github.com/kubernetes-sigs/cluster-api/issues/9334]
catches:
  - { defect: equal-priority, platforms: [cluster-api], cases: [oldest, newest] }
  - { defect: chooses-afresh, platforms: [cluster-api] }
  - { defect: equal-priority, platforms: [gardener], cases: [oldest] }
# Oldest and Newest both choose `c`, which loses any tie that is broken by name.
cases:
  oldest: { policy: Oldest, first: c, last: a }
  newest: { policy: Newest, first: a, last: c }
  random: { policy: Random, first: a, last: c }
given:
  pools:
    workers:
      deletePolicy: $policy
      # No machine is to be replaced for its bad health.
      healthTimeout: 168h
      machines: [{ name: $first, load: movable }, { name: b, load: movable }, { name: $last, load: movable }]
steps:
  - await: { loops: 1 }
  - stall: { stage: terminate, as: teardown }
  - scale: { pool: workers, to: 2 }
  - await: { held: teardown }
  # One at a time, so that whichever machine is going, another looks worse for a while.
  - health: { machine: a, ready: false }
  - advance: horizon
  - health: { machine: a, ready: true }
  - health: { machine: b, ready: false }
  - advance: horizon
  - health: { machine: b, ready: true }
  - health: { machine: c, ready: false }
  - advance: horizon
  - health: { machine: c, ready: true }
  - settle
expect:
  - count: { on: machine.deleting, atLeast: 1, atMost: 1 }
    because: The pool shrank by one, and the machine that is already going is that one.
