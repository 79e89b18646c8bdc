apiVersion: scalesafe/v1
kind: Invariant
name: decrements-conserved
summary: An autoscaler lowers a pool by at most the machines that it named plus the slots that are unfilled.
roles: [autoscaler, machine-controller]
expect:
  - on: pool.resized
    always: >-
      event.by != 'autoscaler' || pool.desired - event.after.desired <= pool.awaitingDecrement + pool.unfilled
      || pool.machines.all(m, m.protected || m.deleting || !m.inService)
    because: Each decrement needs a named machine or an unfilled slot of its own, or the platform picks a victim.
  - on: operation.started
    roles: [autoscaler]
    always: >-
      !has(event.after.doomed) || !has(event.after.desired) || event.after.action != 'resize'
      || pool.desired - event.after.desired <= pool.awaitingDecrement + pool.unfilled
      || pool.machines.all(m, m.protected || m.deleting || !m.inService)
    because: A resize that would let the platform pick a victim is as wrong when it then fails.
