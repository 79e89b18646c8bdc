apiVersion: scalesafe/v1
kind: Invariant
name: ceiling
summary: No autoscaler goes above the maximum, and no machine is created beyond the surge.
expect:
  - on: pool.resized
    never: event.by == 'autoscaler' && event.after.desired > pool.desired && event.after.desired > pool.max
    because: An autoscaler may not raise a pool above its maximum.
  - on: machine.created
    never: event.by == 'machine-controller' && pool.live >= pool.desired + pool.maxSurge
    because: No machine may be created beyond desired + maxSurge.
