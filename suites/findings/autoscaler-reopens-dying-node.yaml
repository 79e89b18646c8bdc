apiVersion: scalesafe/v1
kind: Incident
name: findings/autoscaler-reopens-dying-node
summary: After a restart, the Node of a terminating instance is opened, and a pod that lands there is killed.
role: autoscaler
requires: [targeted-delete]
incident:
  account: >-
    The autoscaler terminated an idle instance, which was slow to shut down, and was then restarted. The new process
    took the taint and the cordon off that Node. A pod was scheduled there, and died with the instance.
  cause: >-
    `cleanUpIfRequired` (core/static_autoscaler.go) removes the deletion taint from every Node of its groups, without
    asking whether the instance is already being deleted.
  affected: cluster-autoscaler 1.36.1, with the AWS provider
  fixed: not fixed
  controller: cluster-autoscaler/aws
  breaks: right-victim
given:
  pools:
    workers: { min: 1, max: 6, machines: [{ count: 1, load: pinned }, { name: idle }] }
steps:
  - stall: { stage: terminate, as: teardown }
  - await: { held: teardown }
  - process: restart
  - await: { loops: 2 }
  - workload: { add: 1 }
  - await: pendingPods == 0
  - clear: teardown
  - await: machines.idle.gone
