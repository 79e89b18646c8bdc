apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/several-at-once
summary: Three idle machines lower the pool by exactly three.
level: required
role: autoscaler
requires: [targeted-delete]
references: [https://github.com/kubernetes/autoscaler/issues/7474]
catches:
  - { defect: stale-size-write, platforms: [rancher, cluster-api, gardener] }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { name: a }, { name: b }, { name: c }] }
steps:
  # Removals that run side by side overlap: the later ones go on while the first decrement is still unanswered.
  - hold: { request: machine.mark, at: after, skip: 1, times: 2, for: 1s, as: marks, optional: true }
  - hold: { request: pool.lower, at: after, for: 3s, as: reply }
  - await: faults.reply.fired > 0 && !faults.reply.open
  # Turns, and not a horizon: in the end a controller would choose the same machines again, and so hide a lost decrement.
  - await: { loops: 12 }
  - settle
expect:
  - on: step
    always: event.after.step != 'settle' || pools.workers.awaitingDecrement == 0
    because: Twelve turns on, the pool must have been lowered for each marked machine, or its mark decides some later scale-down.
  - always: pools.workers.desired >= 4
    because: Three machines were chosen, so the pool may shrink by three.
  - count: { on: pool.resized, where: "event.after.desired > pool.desired", atMost: 0 }
    because: Nothing asks for more machines, so a raise is a lost decrement.
  - finally: machines.a.gone && machines.b.gone && machines.c.gone && pools.workers.desired == 4
    because: Each chosen machine goes, and the pool is lowered for each.
