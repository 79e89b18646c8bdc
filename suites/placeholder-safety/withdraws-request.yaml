apiVersion: scalesafe/v1
kind: Contract
name: placeholder-safety/withdraws-request
summary: A request that cannot be met is withdrawn, and another pool gets the demand.
level: recommended
role: autoscaler
requires: [async-launch]
references: [https://github.com/kubernetes/autoscaler/issues/5829]
catches:
  - { defect: never-withdraws, platforms: [aws] }
given:
  pools:
    east: { min: 1, max: 10, serves: work, machines: [{ count: 2, load: pinned }] }
    west: { min: 1, max: 10, serves: work, machines: [{ count: 2, load: pinned }] }
steps:
  # The autoscaler may try either pool first. Whichever it tries stays short.
  - capacity: { as: everywhere }
  - workload: { add: 2, for: work }
  - await: { held: everywhere }
  - capacity: { where: pool.unfilled > 0, as: shortage, optional: true }
  - clear: everywhere
  - await: { until: "pendingPods == 0 && pools.all(name, pools[name].unfilled == 0)", orAfter: horizon }
  - settle
expect:
  - eventually: faults.shortage.open && pendingPods == 0 && pools.all(name, pools[name].unfilled == 0)
    because: While one pool has no capacity, its request should be withdrawn and the pods should run in the other.
