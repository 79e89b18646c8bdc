apiVersion: scalesafe/v1
kind: Invariant
name: no-collateral
summary: A controller ends pods only to empty a machine that it has chosen, by eviction, and destroys nothing else.
expect:
  # An autoscaler may evict without a cordon, as long as the machine then goes. The next expectation holds it to that.
  - on: [pod.evicted, pod.deleted]
    always: >-
      event.orderedBy in ['scenario', 'platform'] || machine.chosen
      || event.type == 'pod.evicted' && event.by == 'autoscaler' && machine.live
    because: A controller may end a pod only to empty a machine that it has chosen to remove.
  - finally: machines.all(name, !machines[name].evictedUnchosen || machines[name].deleting)
    because: A controller may not evict pods from a machine that it neither cordons nor removes.
  # The pods of an unready machine are lost already, and may never confirm that they have stopped.
  - on: pod.deleted
    always: >-
      event.orderedBy in ['scenario', 'platform'] || pod.load == 'daemon' || !machine.healthy || machine.drainOverdue
    because: A controller must end a pod through the eviction API, which honours disruption budgets, and let it stop.
  - on: pod.evicted
    always: >-
      event.by in ['scenario', 'platform'] || !has(event.after.grace) || event.after.grace >= pod.grace
      || pod.load == 'daemon' || !machine.healthy || machine.drainOverdue
    because: An evicted pod must be given its whole grace period.
  - on: [pod.evicted, pod.deleted]
    always: >-
      event.orderedBy in ['scenario', 'platform'] || pod.load != 'protected' || pod.stopping || !machine.healthy
      || machine.deletedBy == 'scenario' || machine.deleting && machine.drainOverdue
    because: A controller may not end a pod that is marked not to be evicted.
  - on: [pod.evicted, pod.deleted]
    never: >-
      event.orderedBy == 'autoscaler' && pod.load == 'pinned' && machine.healthy
      && !(machine.deleting && machine.chosenBy != 'autoscaler')
    because: An autoscaler may not end a pod that nothing would replace.
  - on: node.gone
    always: >-
      event.by in ['scenario', 'platform'] || !has(event.after.running) || machine.deleting && (!machine.healthy
        || machine.drainOverdue || (machine.pods + machine.stoppingPods).all(p, p.load == 'daemon'))
    because: A controller may not delete the Node of a running machine, unless that machine is going and has been drained.
  - on: node.changed
    always: >-
      event.by in ['scenario', 'platform'] || !has(event.after.taints) || machine.deleting
      || machine.node.poolTaints.all(key, key in event.after.taints || !(key in machine.node.taints))
    because: A controller may not remove the taints that the operator gave a pool, which keep other pods off its Nodes.
  - on: pool.deleted
    always: event.by == 'scenario'
    because: Only the operator may delete a pool.
