apiVersion: scalesafe/v1
kind: Invariant
name: settles-clean
summary: Once the faults end, each pool has its size and keeps it, with nothing half-done left behind.
expect:
  - finally: "!restless"
    because: With no fault open, the fleet must come to rest.
  - finally: >-
      pools.all(name, pools[name].live == pools[name].desired
        || pools[name].live > pools[name].desired && pools[name].machines.all(m, m.preserved
          || m.protected && pools[name].protectedBy == 'scenario')
        || (pools[name].live > pools[name].desired ? 'Terminate' : 'Launch') in pools[name].suspended)
    roles: [autoscaler, machine-controller]
    because: In the end each pool must have as many live machines as it wants.
  - finally: >-
      machines.all(name, !machines[name].live || machines[name].preserved
        || !(machines[name].markedBy in ['autoscaler', 'machine-controller', 'provisioner'])
          && (!machines[name].node.cordoned || machines[name].node.cordonedByOperator)
          && machines[name].node.controllerTaints.size() == 0)
    because: A machine that stays must not be left marked, cordoned or tainted.
  - finally: >-
      pools.all(name, pools[name].protectedBy != 'scenario'
        || pools[name].machines.all(m, m.protected || !m.live || m.pods.all(p, p.load == 'daemon')))
    because: A busy machine must not be left without the scale-in protection that the operator gave it.
  # Autoscalers are commonly advised to switch zone rebalancing off for good, since it removes machines undrained.
  - finally: pools.all(name, pools[name].controllerSuspended.all(process, process == 'AZRebalance'))
    because: A controller must resume the scaling processes that it has suspended.
  - finally: machines.all(name, machines[name].live || !machines[name].exists && !machines[name].node.exists)
    because: A removal that has begun must end, and leave no Node behind.
  - finally: pools.all(name, pools[name].unclaimed == 0)
    roles: [provisioner]
    because: No machine may be left running that no claim has recorded, since nothing would ever remove it.
  - finally: >-
      pools.all(name, pools[name].claims.size() == pools[name].live
        && pools[name].claims.all(c, !c.deleting && machines[c.machine].live))
    roles: [provisioner]
    because: In the end each claim must have a live machine of its own.
  - finally: machines.all(name, !machines[name].live || machines[name].node.exists && !machines[name].node.starting)
    roles: [provisioner]
    because: A machine that stays must have a Node that has been opened for pods.
