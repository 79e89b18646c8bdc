apiVersion: scalesafe/v1
kind: Incident
name: mcm-1085
summary: A quick scale-down and scale-up leaves a cordoned machine behind.
role: machine-controller
requires: [gardener-objects]
incident:
  report: https://github.com/gardener/machine-controller-manager/issues/1085
  account: >-
    The autoscaler cordoned an idle Node, named its machine and lowered the pool from 6 to 5. It raised the pool to 6
    again before the machine controller had looked, so that saw nothing to do, and the Node stayed cordoned.
  affected: machine-controller-manager up to v0.61.2.
  fixed: v0.61.3.
  mitigations:
    - text: Do not raise the pool again until the named machine is being deleted.
      set: { to: 5 }
catches:
  - { defect: forgets-named-machine, platforms: [gardener] }
parameters: { to: 6 }
given:
  pools:
    workers: { machines: [{ count: 5, load: pinned }, { name: idle }] }
steps:
  - await: { loops: 1 }
  - process: kill
  # The scenario plays the autoscaler.
  - patch: { node: idle, merge: { spec: { unschedulable: true } } }
  - patch:
      pool: workers
      merge:
        metadata: { annotations: { node.machine.sapcloud.io/trigger-deletion-by-mcm: idle } }
        spec: { replicas: 5 }
  - scale: { pool: workers, to: $to }
  - process: start
  - settle
expect:
  - finally: pools.workers.machines.all(m, !m.node.cordoned)
    because: A cordoned machine costs money and counts as a replica, but takes no pods.
