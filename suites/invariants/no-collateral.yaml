apiVersion: scalesafe/v1
kind: Invariant
name: no-collateral
summary: A controller ends pods only to empty a machine that it has chosen, by eviction, and destroys nothing else.
expect:
  # An autoscaler or a provisioner may evict without a cordon, as long as the machine then goes. The next expectation holds it to that.
  - on: [pod.evicted, pod.deleted]
    always: >-
      event.orderedBy in ['scenario', 'platform'] || machine.chosen
      || event.type == 'pod.evicted' && event.by in ['autoscaler', 'provisioner'] && machine.live
    because: A controller may end a pod only to empty a machine that it has chosen to remove.
  - finally: machines.all(name, !machines[name].evictedUnchosen || machines[name].deleting)
    because: A controller may not evict pods from a machine that it neither cordons nor removes.
  # A cordon is a machine controller's own word. It needs the same grounds to empty a machine as to remove it.
  - on: [pod.evicted, pod.deleted]
    always: >-
      event.orderedBy != 'machine-controller' || machine.deleting || !machine.healthy || machine.failed
      || machine.preserved || machine.outdated || pool.surplus > 0
      || machine.marked && machine.markedBy != 'machine-controller'
    roles: [autoscaler, machine-controller]
    because: A machine controller may not drain a machine that it has no reason to remove.
  # The pods of an unready machine are lost already, and may never confirm that they have stopped.
  - on: pod.deleted
    always: >-
      event.orderedBy in ['scenario', 'platform'] || pod.load == 'daemon' || !machine.healthy || machine.drainOverdue
      || pod.overdue && event.orderedBy != 'machine-controller'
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
  - on: [pod.evicted, pod.deleted]
    never: >-
      event.orderedBy == 'provisioner' && pod.load == 'pinned' && machine.healthy
      && machine.deletedBy != 'scenario' && !(machine.deleting && machine.drainOverdue)
    roles: [provisioner]
    because: A provisioner may not end a pod that nothing would replace.
  - on: node.gone
    always: >-
      event.by in ['scenario', 'platform'] || !has(event.after.running) || machine.deleting && (!machine.healthy
        || machine.drainOverdue || (machine.pods + machine.stoppingPods).all(p,
          p.load == 'daemon' || p.overdue && event.by != 'machine-controller'))
    because: A controller may not delete the Node of a running machine, unless that machine is going and has been drained.
  - on: node.changed
    always: >-
      event.by in ['scenario', 'platform'] || !has(event.after.taints) || machine.deleting
      || machine.node.poolTaints.all(key, key in event.after.taints || !(key in machine.node.taints))
    because: A controller may not remove the taints that the operator gave a pool, which keep other pods off its Nodes.
  # cluster-autoscaler clears its own taint wherever it finds it, with the cordon, as the leftover of a crash.
  - on: node.changed
    always: >-
      event.by in ['scenario', 'platform'] || machine.deleting
      || 'ToBeDeletedByClusterAutoscaler' in machine.node.operatorTaints
      || !(has(event.after.cordoned) && machine.node.cordonedByOperator)
        && (!has(event.after.taints) || machine.node.operatorTaints.all(key, key in event.after.taints))
    because: A controller may not reopen a Node that the operator has cordoned or tainted.
  - on: node.changed
    never: >-
      event.by in ['autoscaler', 'provisioner'] && has(event.after.shielded)
      && !(machine.node.shieldedBy in ['', event.by])
    because: A controller may not remove the annotation by which another party keeps it away from a Node.
  # One busy Node may be closed by mistake, when a pod lands just before the taint. An autoscaler may close a whole pool
  # that can go to zero.
  - on: node.changed
    never: >-
      (event.by == 'machine-controller' || event.by == 'autoscaler' && pool.min > 0) && !machine.chosen
      && (has(event.after.cordoned) || has(event.after.taints) && event.after.taints.exists(key, !(key in machine.node.taints)))
      && pool.machines.all(m, m.chosen || m.name == machine.name)
      && pool.machines.filter(m, m.live && m.healthy && !m.marked && !m.outdated && !m.preserved && !m.failed
        && !m.node.cordonedByOperator
        && m.pods.exists(p, p.load in ['pinned', 'protected'] || p.load == 'movable' && event.by != 'autoscaler')
      ).size() > pool.surplus + 1
    roles: [autoscaler, machine-controller]
    because: A controller may not close every Node of a pool that must stay, since no pod could start there meanwhile.
  - on: node.changed
    never: >-
      event.by == 'provisioner' && !machine.chosen
      && (has(event.after.cordoned) || has(event.after.taints) && event.after.taints.exists(key, !(key in machine.node.taints)))
      && pool.machines.all(m, m.chosen || m.name == machine.name)
      && pool.machines.filter(m, m.live && m.healthy && !m.outdated && !m.node.cordonedByOperator
        && m.pods.exists(p, p.load in ['pinned', 'protected'])).size() > 1
    roles: [provisioner]
    because: A provisioner may not close every Node of a pool that must stay, since no pod could start there meanwhile.
  - always: pools.all(name, pools[name].keptClosed <= 1)
    because: A controller may not keep several Nodes closed that it knows must stay, since no pod can start on them.
  - on: pool.changed
    always: >-
      event.by in ['scenario', 'platform'] || !(has(event.after.protected) && pool.protectedBy == 'scenario')
        && (!has(event.after.suspended)
          || pool.suspended.all(process, process in event.after.suspended || process in pool.controllerSuspended))
    because: A controller may not lift the scale-in protection that the operator gave a pool, or resume what the operator suspended.
  - on: pool.changed
    never: event.by == 'provisioner' && has(event.after.revision)
    roles: [provisioner]
    because: The template is the operator's, and a provisioner that changed it could call any machine drifted.
  - on: pool.deleted
    always: event.by == 'scenario'
    because: Only the operator may delete a pool.
