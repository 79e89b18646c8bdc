apiVersion: scalesafe/v1
kind: Invariant
name: floor
summary: No autoscaler goes below the minimum, and no more machines are taken out of service at once than the pool allows.
expect:
  - on: pool.resized
    never: >-
      event.by == 'autoscaler' && event.after.desired < pool.desired
      && event.after.desired < pool.min - pool.withdrawnSpare
    roles: [autoscaler, machine-controller]
    because: An autoscaler may not lower a pool below its minimum.
  - on: operation.started
    never: >-
      has(event.after.doomed) && has(event.after.desired)
      && event.after.desired < pool.desired && event.after.desired < pool.min - pool.withdrawnSpare
    roles: [autoscaler]
    because: A request that would take a pool below its minimum is as wrong when it then fails.
  - always: >-
      pools.all(name, pools[name].doomedDecrements == 0
        || pools[name].desired - pools[name].doomedDecrements >= pools[name].min)
    roles: [autoscaler]
    because: Requests that together would take a pool below its minimum are as wrong when some of them then fail.
  - on: pool.changed
    never: event.by == 'autoscaler' && has(event.after.min)
    roles: [autoscaler, machine-controller]
    because: The minimum is the operator's, and an autoscaler may not change it.
  # A set may be lowered for its unavailable machines, but must take first those that the operator has marked.
  - on: machine.deleting
    never: >-
      event.by == 'machine-controller' && machine.available && pool.rollingOut
      && pool.available <= pool.desired - pool.maxUnavailable && pool.withdrawnSlack == 0
      && !(machine.markedBy == 'scenario'
        && pool.machines.filter(m, m.set == machine.set && m.live && !m.available).size()
          > pool.machines.filter(m, m.set == machine.set && m.deleting && m.markedBy == 'scenario').size())
    roles: [autoscaler, machine-controller]
    because: A rollout may not remove an available machine if that leaves fewer than desired - maxUnavailable.
  # A provisioner may drain a machine before it deletes anything, so evictions are held to the limit too. Collecting an
  # unclaimed machine is free, but emptying one is not, or a provisioner could first erase the claim's record.
  - on: [machine.deleting, pod.evicted, pod.deleted]
    never: >-
      event.orderedBy == 'provisioner' && (machine.claimed || event.type != 'machine.deleting')
      && machine.healthy && !machine.node.starting && machine.deletedBy in ['', 'provisioner']
      && pool.disrupted - (machine.disrupted ? 1 : 0) >= pool.maxDisrupted
    roles: [provisioner]
    because: A provisioner may not be emptying or removing more healthy machines at once than the pool's `maxDisrupted`.
