apiVersion: scalesafe/v1
kind: Contract
name: priority-order/marked-mid-deletion
summary: A scale-down by one removes one machine, though another is marked while it is going.
level: required
role: machine-controller
references: [https://github.com/kubernetes-sigs/cluster-api/issues/9334]
catches:
  - { defect: equal-priority, platforms: [cluster-api], cases: [oldest, newest] }
  - { defect: chooses-afresh, platforms: [cluster-api] }
  - { defect: equal-priority, platforms: [gardener], cases: [oldest] }
  - { defect: chooses-afresh, platforms: [gardener], cases: [oldest] }
# Oldest and Newest both choose `c`, which loses any tie that is broken by name.
cases:
  oldest: { policy: Oldest, first: c, last: a }
  newest: { policy: Newest, first: a, last: c }
  random: { policy: Random, first: a, last: c }
given:
  pools:
    workers:
      deletePolicy: $policy
      machines: [{ name: $first, load: movable }, { name: b, load: movable }, { name: $last, load: movable }]
steps:
  - await: { loops: 1 }
  - stall: { stage: terminate, as: teardown }
  - scale: { pool: workers, to: 2 }
  - await: { held: teardown }
  # Whichever machine is going, at least one of these two is not.
  - machine: { mark: a }
  - advance: horizon
  - machine: { unmark: a }
  - machine: { mark: b }
  - advance: horizon
  - settle
expect:
  - count: { on: machine.deleting, atLeast: 1, atMost: 1 }
    because: A mark says which machine goes next. It does not add to a scale-down that already has its machine.
