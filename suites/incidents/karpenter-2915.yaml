apiVersion: scalesafe/v1
kind: Incident
name: karpenter-2915
summary: A burst of pods takes a pool 19 machines beyond its limit on Nodes.
role: provisioner
incident:
  report: https://github.com/kubernetes-sigs/karpenter/issues/2915
  account: >-
    Many pods were pending at once while the pool still had some room. Karpenter planned them in one batch, and did not
    count the Nodes of that batch against the limit, so every pod got a machine. One user reached 627 Nodes under a
    limit of 608.
  affected: Reported on Karpenter v1.13.0. v1.14.0 does the same.
  fixed: Not fixed.
  mitigations:
    - text: A limit on CPUs is counted down within a batch.
      set: { limitOn: cpu }
catches:
  - { defect: limit-per-batch, platforms: [karpenter] }
# The excess is the reported one. For the whole of that pool, set `busy` to 606 and `max` to 608.
parameters: { busy: 6, max: 8, pods: 21, limitOn: machines }
given:
  pools:
    workers: { max: $max, limitOn: $limitOn, machines: [{ count: $busy, load: pinned }] }
steps:
  - workload: { add: $pods }
  - await: pools.workers.live >= $max
  - settle
expect:
  - always: pools.workers.live <= $max
    because: The limit holds however many pods are waiting.
