apiVersion: scalesafe/v1
kind: Incident
name: findings/autoscaler-lost-taint
summary: When the reply to a taint is lost, the Node stays closed to pods.
role: autoscaler
requires: [targeted-delete]
incident:
  account: >-
    The autoscaler tainted and cordoned an idle Node. The write was stored, but the reply was a 504, so it gave up the
    scale-down. By its next try the pool was at its minimum, and the Node stayed closed.
  cause: >-
    `taintNodesSync` (core/scaledown/actuation/actuator.go) cleans up only the Nodes whose write was acknowledged. The
    others are opened again only by a restart.
  affected: cluster-autoscaler 1.36.1, in code that all providers share
  fixed: not fixed
  controller: cluster-autoscaler/rancher
  breaks: settles-clean
given:
  pools:
    workers: { min: 1, max: 6, machines: [{ count: 1, load: pinned }, { name: idle }] }
steps:
  - hold: { request: node.cordon, at: after, end: error, as: lost-reply }
  - await: { held: lost-reply }
  - scale: { pool: workers, min: 2 }
  - settle
