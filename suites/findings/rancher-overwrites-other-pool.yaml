apiVersion: scalesafe/v1
kind: Incident
name: findings/rancher-overwrites-other-pool
summary: Lowering one pool undoes a resize of another.
role: autoscaler
requires: [marks]
incident:
  account: >-
    The operator raised one pool while the autoscaler was lowering another. The autoscaler's write put the first pool
    back to its old size, with no conflict, so Rancher was left to remove a machine of its own choice.
  cause: >-
    In the Rancher provider, `setSize` reads all pools, and `updateMachinePools` then reads the cluster a second time.
    It writes the pools of the first read under the `resourceVersion` of the second.
  affected: cluster-autoscaler 1.36.1, with the Rancher provider
  fixed: not fixed
  controller: cluster-autoscaler/rancher
  breaks: decrements-conserved
given:
  pools:
    workers: { min: 1, max: 6, machines: [{ count: 1, load: pinned }, { name: idle }] }
    other: { min: 1, max: 6, machines: [{ count: 1, load: pinned }] }
steps:
  - hold: { request: pool.read, when: machines.idle.marked, at: after, as: read }
  - await: { held: read }
  - scale: { pool: other, by: 1 }
  - await: pools.other.available == 2
  - clear: read
  - await: machines.idle.deleting
