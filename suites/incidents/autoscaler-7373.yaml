apiVersion: scalesafe/v1
kind: Incident
name: autoscaler-7373
summary: Two of nine Spot machines are evicted, and their pods wait for machines that never come.
role: autoscaler
requires: [async-launch]
incident:
  report: https://github.com/kubernetes/autoscaler/issues/7373
  account: >-
    Azure evicted Spot machines, and lowered the capacity of their scale set from 9 to 7. A mistake of units kept the
    autoscaler's cached size of a Spot pool from ever expiring. It took the two missing machines to be on their way, and
    so never raised the pool for the pods that were waiting.
  affected: cluster-autoscaler 1.28.7, 1.29.5, 1.30.3, 1.31.0 and 1.31.1, with the Azure provider
  fixed: 1.30.4 and 1.31.2
  mitigations:
    - text: Set getVmssSizeRefreshPeriod in the provider's configuration. Only its default is wrong.
    - text: Use regular machines.
      set: { spot: false }
catches:
  - { defect: spot-size-never-expires, platforms: [azure] }
parameters: { spot: true }
given:
  pools:
    workers:
      min: 1
      max: 20
      machines:
        - { count: 7, load: pinned, spot: $spot }
        - { name: first, load: pinned, spot: $spot }
        - { name: second, load: pinned, spot: $spot }
steps:
  - await: { loops: 2 }
  # An eviction takes the machine and its unit of capacity together. The stall keeps the platform from acting in between.
  - stall: { stage: reconcile, optional: true, as: eviction }
  - machine: { vanish: [first, second] }
  - scale: { pool: workers, by: -2 }
  - clear: eviction
  # A pinned pod has no owner, so its replacement is added by hand.
  - workload: { add: 2, for: workers }
  - await: { until: pendingPods == 0, orAfter: horizon }
  - settle
expect:
  - finally: pendingPods == 0
    because: Nothing replaces an evicted machine, so the pool must be raised for its pods.
