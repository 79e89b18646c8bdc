apiVersion: scalesafe/v1
kind: Invariant
name: ceiling
summary: No autoscaler or provisioner goes above the maximum, and no machine is created beyond the surge.
expect:
  - on: pool.resized
    never: event.by == 'autoscaler' && event.after.desired > pool.desired && event.after.desired > pool.max
    roles: [autoscaler, machine-controller]
    because: An autoscaler may not raise a pool above its maximum.
  - on: operation.started
    never: >-
      has(event.after.doomed) && has(event.after.desired)
      && event.after.desired > pool.desired && event.after.desired > pool.max
    roles: [autoscaler]
    because: A request that would take a pool above its maximum is as wrong when it then fails.
  - on: pool.changed
    never: event.by in ['autoscaler', 'provisioner'] && has(event.after.max)
    because: The maximum is the operator's, and a controller that it limits may not change it.
  - on: machine.created
    never: event.by == 'machine-controller' && pool.live >= pool.desired + pool.maxSurge && pool.withdrawnRoom == 0
    roles: [autoscaler, machine-controller]
    because: No machine may be created beyond desired + maxSurge.
  # Instances are counted, not claims, since a duplicate costs as much as any other machine. One that is on its way out
  # may be replaced before it has gone. One that somebody else launched is no part of what the provisioner decided on.
  - on: machine.created
    never: >-
      event.by == 'provisioner'
      && pool.machines.filter(m, m.live && !m.foreign && !(m.chosen && m.outdated)).size() >= pool.max
    roles: [provisioner]
    because: A provisioner may not launch a machine beyond the pool's maximum.
