apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/leader-change
summary: A leader that is frozen as it lowers a pool, and wakes after another has taken over, costs no second decrement.
level: required
role: autoscaler
replicas: 2
requires: [targeted-delete]
references: [https://github.com/kubernetes/autoscaler/issues/7474]
catches:
  - { defect: outlives-its-lease, platforms: [rancher, cluster-api, gardener] }
  - { defect: outlives-its-lease, platforms: [aws], cases: [dropped] }
cases:
  answered: { end: reply }
  dropped: { end: drop }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { name: idle }] }
steps:
  # The stall keeps the machine in sight of both leaders.
  - stall: { stage: reconcile, as: outage }
  - hold: { request: pool.lower, at: before, as: decrement }
  - await: { held: decrement }
  - process: { do: pause, replica: leader }
  # One renewal of the frozen leader's may still be on its way. Any later write to the Lease is a standby's.
  - hold: { request: lease.write, skip: 1, at: after, for: 0s, as: takeover }
  - await: { held: takeover }
  - await: { until: pools.workers.desired < 5, orAfter: horizon }
  # The old leader's write arrives at last, and then the old leader wakes. Its connection may not have outlived the freeze.
  - hold: { request: [pool.write, machine.delete], at: after, end: $end, for: 0s, optional: true, as: late-reply }
  - clear: decrement
  - process: resume
  - await: { loops: 6 }
  - settle
expect:
  - always: pools.workers.desired >= 4
    because: One machine was chosen, so the pool may shrink by one, whichever leader lowers it.
  - finally: machines.idle.gone && pools.workers.desired == 4
    because: The chosen machine is the one that goes, and the pool is lowered for it.
