apiVersion: scalesafe/v1
kind: Incident
name: karpenter-1448
summary: A restart between a launch and its record gives one claim two instances.
role: provisioner
incident:
  report: https://github.com/kubernetes-sigs/karpenter/issues/1448
  account: >-
    The cloud started an instance, and Karpenter died before it had noted that on the NodeClaim. Nothing on the
    instance named the claim, so the next process took the claim for unlaunched and launched another.
  affected: Filed in July 2024, with the kwok provider. Karpenter v1.14.0 on AWS does the same.
  fixed: The report is closed, but no release has a fix.
catches:
  - { defect: relaunches-after-crash, platforms: [karpenter] }
given:
  pools:
    workers: { max: 10, machines: [{ count: 2, load: pinned }] }
steps:
  - hold: { request: machine.create, at: after, as: launch }
  - workload: { add: 1 }
  - await: { held: launch }
  - process: kill
  - clear: launch
  - process: start
  - settle
expect:
  - always: pools.workers.live <= 3
    because: One pod was waiting, so one machine may be launched.
  - finally: pendingPods == 0
    because: The pod must run.
