apiVersion: scalesafe/v1
kind: Contract
name: priority-order/marked-before-unhealthy
summary: A marked machine goes before one that is only unhealthy.
level: required
role: machine-controller
references:
  - https://github.com/kubernetes-sigs/cluster-api/issues/9334
  - https://github.com/kubernetes-sigs/cluster-api/issues/8829
catches:
  - { defect: equal-priority, platforms: [cluster-api] }
  - { defect: equal-priority, platforms: [gardener], cases: [oldest] }
# Age and name both speak for `a`, so only the mark speaks for `b`.
cases:
  oldest: { policy: Oldest, first: a, last: c }
  newest: { policy: Newest, first: c, last: a }
  random: { policy: Random, first: a, last: c }
given:
  pools:
    workers:
      deletePolicy: $policy
      machines: [{ name: $first, load: movable }, { name: b, load: movable }, { name: $last, load: movable }]
steps:
  - machine: { mark: c }
  - await: { loops: 2 }
  - stall: { stage: terminate, as: teardown }
  - scale: { pool: workers, to: 2 }
  - await: { held: teardown }
  - health: { machine: [a, b], ready: false }
  - machine: { mark: b }
  - await: { loops: 2 }
  - scale: { pool: workers, to: 1 }
  - await: pools.workers.live <= 1
  - health: { machine: a, ready: true }
  - settle
expect:
  - never: machines.a.deleting
    because: Two machines are to go and two are marked, so the one that is only unhealthy stays.
  - on: machine.deleting
    always: machine.marked
    because: While a marked machine is left, no other may go in its place.
  - finally: machines.b.gone && machines.c.gone
    because: The marked machines are the ones that go.
