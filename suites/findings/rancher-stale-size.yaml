apiVersion: scalesafe/v1
kind: Incident
name: findings/rancher-stale-size
summary: A scale-down writes a size that it read earlier, and undoes the operator's resize.
role: autoscaler
requires: [marks]
incident:
  account: >-
    The operator added a machine while the autoscaler was marking an idle one. The autoscaler then took the pool from
    three to one, so Rancher was left to remove a second machine of its own choice.
  cause: >-
    In the Rancher provider, `DeleteNodes` gives `setSize` the cached `replicas` less one. `setSize` reads the pool
    again, but does not look at the size that it finds.
  affected: cluster-autoscaler 1.36.1, with the Rancher provider
  fixed: not fixed
  controller: cluster-autoscaler/rancher
  breaks: decrements-conserved
given:
  pools:
    workers: { min: 1, max: 6, machines: [{ count: 1, load: pinned }, { name: idle }] }
steps:
  - hold: { request: machine.mark, at: before, as: mark }
  - await: { held: mark }
  - scale: { pool: workers, by: 1 }
  - await: pools.workers.available == 3
  - clear: mark
  - await: machines.idle.deleting
