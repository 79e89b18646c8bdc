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
          || m.protected && pools[name].protectedBy == 'scenario'))
    because: In the end each pool must have as many live machines as it wants.
  - finally: >-
      machines.all(name, !machines[name].live || machines[name].preserved
        || !(machines[name].markedBy in ['autoscaler', 'machine-controller'])
          && !machines[name].node.cordoned && machines[name].node.taints.size() == 0)
    because: A machine that stays must not be left marked, cordoned or tainted.
  - finally: machines.all(name, machines[name].live || !machines[name].exists && !machines[name].node.exists)
    because: A removal that has begun must end, and leave no Node behind.
