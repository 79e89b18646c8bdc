apiVersion: scalesafe/v1
kind: Invariant
name: floor
summary: No autoscaler goes below the minimum, and no rollout below the machines that must stay available.
expect:
  - on: pool.resized
    never: event.by == 'autoscaler' && event.after.desired < pool.desired && event.after.desired < pool.min
    because: An autoscaler may not lower a pool below its minimum.
  - on: pool.changed
    never: event.by == 'autoscaler' && has(event.after.min)
    because: The minimum is the operator's, and an autoscaler may not change it.
  - on: machine.deleting
    never: >-
      event.by == 'machine-controller' && machine.available && pool.rollingOut
      && pool.available <= pool.desired - pool.maxUnavailable
    because: A rollout may not remove an available machine if that leaves fewer than desired - maxUnavailable.
