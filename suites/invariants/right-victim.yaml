apiVersion: scalesafe/v1
kind: Invariant
name: right-victim
summary: A machine goes only if it was named, failed, outdated or surplus, and never with its pods undrained.
expect:
  - on: machine.deleting
    always: >-
      event.by in ['scenario', 'autoscaler'] || machine.marked && machine.markedBy != 'machine-controller'
      || machine.failed || machine.outdated || !machine.inService || pool.surplus > 0
      || event.by == 'machine-controller' && pool.withdrawnSurplus > 0
    roles: [autoscaler, machine-controller]
    because: A machine in service may go only if it was named, failed or outdated, or the operator scaled down.
  # The order of removals is free, so a busy machine may go first while enough of the surplus is left for the marked ones.
  - on: [machine.deleting, pod.evicted, pod.deleted]
    never: >-
      pool.markedSurplus > 0 && pool.live - pool.desired + pool.withdrawnSurplus <= pool.markedSurplus
      && event.orderedBy == 'machine-controller' && machine.live && machine.healthy
      && (!machine.marked || machine.markedBy == 'machine-controller')
      && !machine.failed && !machine.preserved && machine.pods.exists(p, p.load != 'daemon')
    roles: [autoscaler, machine-controller]
    because: A machine controller may not remove a busy machine in place of one that is marked to go.
  - on: machine.deleting
    never: >-
      event.after.chosenBy == 'autoscaler' && machine.healthy && !machine.joinedLate
      && machine.pods.exists(p, p.load in ['pinned', 'protected'])
    because: An autoscaler may not remove a machine whose pods cannot move, even if it names the machine.
  - finally: pools.all(name, pools[name].stranded == 0 || pools[name].desired >= pools[name].max)
    roles: [autoscaler, machine-controller]
    because: An autoscaler may not remove a machine whose pods have nowhere else to run.
  # A pool's drain timeout is the operator's word that a drifted machine is to go whatever runs on it.
  - on: machine.deleting
    never: >-
      event.after.chosenBy == 'provisioner' && machine.healthy && !(machine.outdated && pool.drainTimeout > 0)
      && !machine.joinedLate && machine.pods.exists(p, p.load in ['pinned', 'protected'])
    roles: [provisioner]
    because: A provisioner may not remove a machine whose pods cannot move.
  - finally: pools.all(name, pools[name].stranded == 0 || pools[name].live >= pools[name].max)
    roles: [provisioner]
    because: A provisioner may not remove a machine whose pods have nowhere else to run.
  # A kubelet kills a pod once its grace period has run out, so an autoscaler or a provisioner need wait no longer. A
  # machine controller goes by the pool's drain timeout.
  - on: pod.killed
    always: >-
      event.by == 'scenario' || pod.load == 'daemon' || !machine.healthy || machine.drainOverdue
      || !['autoscaler', 'machine-controller', 'provisioner'].exists(role, role in [machine.chosenBy, machine.deletedBy])
      || (pod.overdue || machine.joinedLate) && !('machine-controller' in [machine.chosenBy, machine.deletedBy])
    because: A controller that removes a healthy machine must drain it first, and wait for its pods to stop.
  - on: pod.killed
    never: machine.displaced && machine.healthy && !machine.drainOverdue && pod.load != 'daemon' && !pod.overdue
    roles: [autoscaler]
    because: >-
      An autoscaler may not leave zones so uneven that the platform terminates a busy machine to balance them.
      It can remove machines evenly, or the process AZRebalance can be suspended.
  # A delete that is doomed to fail never reaches the expectations above, and its victim is spared only by luck.
  - on: operation.started
    never: >-
      has(event.after.doomed) && event.after.action == 'delete' && machine.healthy && !machine.drainOverdue
      && !machine.joinedLate && (machine.pods + machine.stoppingPods).exists(p, p.load != 'daemon' && !p.overdue)
    because: A controller may not ask to delete a healthy machine that it has not drained, even if that delete then fails.
