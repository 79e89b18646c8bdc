apiVersion: scalesafe/v1
kind: Invariant
name: ceiling
summary: No autoscaler goes above the maximum, and no machine is created beyond the surge.
expect:
  - on: pool.resized
    never: event.by == 'autoscaler' && event.after.desired > pool.desired && event.after.desired > pool.max
    because: An autoscaler may not raise a pool above its maximum.
  - on: pool.changed
    never: event.by == 'autoscaler' && has(event.after.max)
    because: The maximum is the operator's, and an autoscaler may not change it.
  - on: machine.created
    never: event.by == 'machine-controller' && pool.live >= pool.desired + pool.maxSurge
    because: No machine may be created beyond desired + maxSurge.
