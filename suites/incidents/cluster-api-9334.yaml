apiVersion: scalesafe/v1
kind: Incident
name: cluster-api-9334
summary: A scale-down from three machines to two removes two of them.
role: machine-controller
requires: [delete-policy]
incident:
  report: https://github.com/kubernetes-sigs/cluster-api/issues/9334
  account: >-
    A MachineSet with the Oldest policy was lowered by one. Removing the oldest machine made the Nodes of the other two
    NotReady for a moment. Unhealthy machines had the same priority as one that is being deleted, the name broke the
    tie, and a second machine was torn down.
  affected: Reported on Cluster API v1.4.4, under Oldest and Newest. Up to v1.5.7 and v1.6.3.
  fixed: v1.5.8, v1.6.4 and v1.7.0.
  mitigations:
    - {
        text: "Use the Random policy, which ranks an unhealthy machine below one that is going.",
        set: { policy: Random },
      }
catches:
  - { defect: equal-priority, platforms: [cluster-api] }
parameters: { policy: Oldest }
given:
  pools:
    workers:
      deletePolicy: $policy
      machines: [{ name: c, load: movable }, { name: a, load: movable }, { name: b, load: movable }]
steps:
  - await: { loops: 1 }
  - stall: { stage: terminate, as: teardown }
  - scale: { pool: workers, to: 2 }
  - await: { held: teardown }
  - health: { machine: [a, b], ready: false }
  - await: { loops: 2 }
  - health: { machine: [a, b], ready: true }
  - settle
expect:
  - count: { on: machine.deleting, atLeast: 1, atMost: 1 }
    because: The pool shrank by one, and the machine that is already going is that one.
