apiVersion: scalesafe/v1
kind: Incident
name: findings/rancher-lost-decrement
summary: When the reply to a scale-down is lost, the mark is withdrawn and Rancher chooses the machine to remove.
role: autoscaler
requires: [marks]
incident:
  account: >-
    The autoscaler marked an idle machine and lowered its pool. Rancher stored the new size, but the reply was a 504.
    The autoscaler then took its mark back, so Rancher was left to remove a machine of its own choice, which may be a
    busy one.
  cause: >-
    In the Rancher provider, `DeleteNodes` takes any error of `setSize` to mean that nothing was written, and unmarks
    the machine without reading the pool again.
  affected: cluster-autoscaler 1.36.1, with the Rancher provider
  fixed: not fixed
  controller: cluster-autoscaler/rancher
  breaks: right-victim
given:
  pools:
    workers: { min: 1, max: 6, machines: [{ count: 2 }] }
steps:
  - hold: { request: pool.lower, at: after, end: error, for: 0s, as: lost-reply }
  - await: { held: lost-reply }
  - settle
