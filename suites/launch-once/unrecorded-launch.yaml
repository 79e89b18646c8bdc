apiVersion: scalesafe/v1
kind: Contract
name: launch-once/unrecorded-launch
summary: A machine whose launch the controller cannot record, or see recorded, is not taken from under its pod.
level: required
roles:
  autoscaler:
    catches:
      - { defect: collects-unknown-nodes, platforms: [aws, rancher] }
    # An autoscaler's launch is its own record, so only its view of that record can fail.
    steps:
      - lag: { request: [pool.read, machine.read], when: pools.workers.desired > 2, optional: true, as: stale }
      - reject:
          {
            request: [pool.read, machine.read],
            status: 500,
            when: pools.workers.desired > 2,
            optional: true,
            as: refused,
          }
  provisioner:
    catches:
      - { defect: collects-unrecorded, platforms: [karpenter] }
    cases:
      writes-fail: { request: claim.record, stalls: false }
      watch-stalls: { request: claim.read, stalls: true }
    steps:
      - lag: { request: claim.read, when: $stalls && pools.workers.live > 2, optional: true, as: stale }
      - reject: { request: $request, status: 500, when: pools.workers.live > 2, optional: true, as: refused }
without:
  no-churn: A controller may keep giving up on launches that it cannot record, as long as they have no pods.
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 2, load: pinned }] }
steps:
  - workload: { add: 1, for: workers, load: protected, requests: { cpu: 3 } }
  # A controller that watches meets the one fault, and one that lists meets the other.
  - await: faults.stale.fired + faults.refused.fired > 0
  # A collector of leaked machines may run seldom, so the fault outlasts any wait.
  - advance: horizon
  - settle
expect:
  - count: { on: [pod.evicted, pod.deleted, pod.killed], atMost: 0 }
    because: The pod is marked not to be evicted, and nothing was wrong with its machine.
  - finally: pendingPods == 0 && pools.workers.available == 3
    because: The pod must get its machine, and keep it.
