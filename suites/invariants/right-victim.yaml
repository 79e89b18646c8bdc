apiVersion: scalesafe/v1
kind: Invariant
name: right-victim
summary: A machine goes only if it was named, failed, outdated or surplus, and never with its pods undrained.
expect:
  - on: machine.deleting
    always: >-
      event.by in ['scenario', 'autoscaler'] || machine.marked || machine.phase == 'Failed' || machine.outdated
      || !machine.inService || pool.surplus > 0
    because: A machine in service may go only if it was named, failed or outdated, or the operator scaled down.
  - on: pod.killed
    always: >-
      event.by == 'scenario' || pod.load == 'daemon' || !machine.healthy
      || !(machine.chosenBy in ['autoscaler', 'machine-controller'] || machine.deletedBy == 'machine-controller')
    because: A controller that removes a healthy machine must drain it first.
