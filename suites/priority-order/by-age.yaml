apiVersion: scalesafe/v1
kind: Contract
name: priority-order/by-age
summary: Among machines that are otherwise equal, Oldest takes the oldest and Newest the newest.
level: required
role: machine-controller
requires: [delete-policy]
references: [https://github.com/kubernetes-sigs/cluster-api/issues/9334]
catches:
  - { defect: reversed-age, platforms: [cluster-api] }
cases:
  oldest: { policy: Oldest, victim: b }
  newest: { policy: Newest, victim: c }
given:
  pools:
    workers:
      deletePolicy: $policy
      # Neither the oldest nor the newest is first or last by name.
      machines: [{ name: b }, { name: a }, { name: d }, { name: c }]
steps:
  - await: { loops: 1 }
  - scale: { pool: workers, to: 3 }
  - await: pools.workers.live <= 3
  - settle
expect:
  - on: machine.deleting
    always: machine.name == '$victim'
    because: The pool's policy is $policy.
