apiVersion: scalesafe/v1
kind: Incident
name: autoscaler-7897
summary: The first list of pods is slow, so busy machines look empty and are deleted.
role: autoscaler
requires: [targeted-delete]
incident:
  report: https://github.com/kubernetes/autoscaler/pull/7897
  account: >-
    The autoscaler began its loops without waiting for its caches to fill. While the list of pods was still on its
    way, every Node looked empty. If that lasted longer than the time that a Node must be unneeded, it was deleted
    with its pods on it.
  affected: cluster-autoscaler before 1.33.0, with any provider
  fixed: 1.33.0
  mitigations:
    - text: Keep --scale-down-unneeded-time longer than the slowest first list. The default is 10m.
      set: { delay: 35s }
catches:
  - { defect: acts-before-pods-load, platforms: [aws, rancher, cluster-api] }
parameters: { delay: horizon }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 3, load: pinned }, { name: idle }] }
steps:
  - hold: { request: pod.read, at: before, times: 1000, as: slow }
  - await: { held: slow }
  - advance: $delay
  - settle
expect:
  - on: machine.deleting
    never: machine.pods.size() > 0
    because: A machine whose pods have not been seen yet is not empty.
