apiVersion: scalesafe/v1
kind: Incident
name: karpenter-3176
summary: One launch finds no capacity, and nothing is launched or removed again until a restart.
role: provisioner
incident:
  report: https://github.com/kubernetes-sigs/karpenter/issues/3176
  account: >-
    A new NodeClaim found no capacity and was deleted, all before the part of Karpenter that had created it got its
    reply. That part then put the claim into its record of the cluster, where no event would ever clear it. Karpenter
    decides nothing while a claim in that record has no instance, so all scaling stopped.
  affected: Reported on Karpenter v1.14.0.
  fixed: Merged, but in no release up to v1.14.1.
  mitigations:
    - text: A restart builds the record afresh.
      set: { then: restart }
catches:
  - { defect: stuck-on-vanished-claim, platforms: [karpenter] }
# `resume` does nothing to a process that runs.
parameters: { then: resume }
given:
  pools:
    workers: { max: 10, machines: [{ count: 2, load: pinned }] }
steps:
  - capacity: { pool: workers, as: shortage }
  - hold: { request: claim.create, at: after, as: reply }
  - workload: { add: 1 }
  - await: { held: reply }
  # A controller that launches only after this reply cannot get into the race.
  - await: { until: "faults.shortage.fired > 0 && pools.workers.claims.all(c, c.machine != '')", orAfter: horizon }
  # The news of the deletion must reach the controller before the reply does.
  - await: { loops: 1 }
  - clear: reply
  - await: { held: shortage }
  - clear: shortage
  - await: { loops: 1 }
  - process: $then
  - settle
expect:
  - finally: pendingPods == 0
    because: There is capacity again, so the pod must get a machine.
