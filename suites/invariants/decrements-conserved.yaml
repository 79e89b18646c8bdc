apiVersion: scalesafe/v1
kind: Invariant
name: decrements-conserved
summary: An autoscaler lowers a pool by at most the machines that it named plus the slots that are unfilled.
expect:
  - on: pool.resized
    always: >-
      event.by != 'autoscaler' || pool.desired - event.after.desired <= pool.unpaid + pool.unfilled
      || pool.machines.all(m, m.protected || m.deleting || !m.inService)
    because: Each decrement must be paid for by one named machine or one unfilled slot, or the platform picks a victim.
