apiVersion: scalesafe/v1
kind: Incident
name: findings/autoscaler-forgets-scale-up
summary: A restart while a machine boots makes the autoscaler launch another for the same pod.
role: autoscaler
incident:
  account: >-
    The autoscaler raised a pool for one pod, and was restarted before the machine had joined. The new process did not
    expect that machine, and raised the pool again.
  cause: >-
    From 1.36.0, `GetUpcomingNodes` (clusterstate/clusterstate.go) counts a group's missing Nodes only while the group
    has a scale-up request. Those requests are kept in memory.
  affected: cluster-autoscaler 1.36.1, in code that all providers share
  fixed: not fixed
  controller: cluster-autoscaler/aws
given:
  pools:
    workers: { min: 1, max: 6, machines: [{ count: 1, load: pinned }] }
steps:
  - stall: { stage: register, as: boot }
  - workload: { add: 1 }
  - await: { held: boot }
  - process: restart
  - advance: 2m
expect:
  - always: pools.workers.desired <= 2
    because: One pod is waiting, and its machine is on its way.
