apiVersion: scalesafe/v1
kind: Incident
name: findings/autoscaler-deletes-unseen-node
summary: While its watch on Nodes is behind, a healthy new machine is terminated under a pod that cannot move.
role: autoscaler
requires: [targeted-delete]
incident:
  account: >-
    The autoscaler added a machine for a pending pod, while its watch on Nodes delivered nothing. The Node registered and
    the pod ran there. After 15 minutes the autoscaler took the instance for one that had never registered, and
    terminated it without a drain.
  cause: >-
    `removeOldUnregisteredNodes` (core/static_autoscaler.go) goes by the informer's cache alone. It neither reads the Node
    from the API server nor looks at the pods that are bound to it.
  affected: cluster-autoscaler 1.36.1, in code that all providers share
  fixed: not fixed
  controller: cluster-autoscaler/aws
  breaks: right-victim
given:
  pools:
    workers: { min: 1, max: 3, machines: [{ count: 1, load: pinned }] }
steps:
  - await: { loops: 1 }
  - lag: { request: node.read, optional: true }
  - workload: { add: 1, for: workers }
  - advance: 20m
