apiVersion: scalesafe/v1
kind: Incident
name: karpenter-651
summary: A do-not-disrupt pod lands on a Node just before it is tainted, and the Node is removed all the same.
role: provisioner
incident:
  report: https://github.com/kubernetes-sigs/karpenter/issues/651
  account: >-
    Karpenter checked for the last time that a Node could go, and then tainted it. The scheduler bound a do-not-disrupt
    pod in between. Karpenter deleted the NodeClaim without looking again, which cannot be undone. The pod holds up the
    drain, but only until the pool's terminationGracePeriod is over.
  affected: Reported on Karpenter v0.37.0 and earlier. v1.14.0 does the same.
  fixed: Not fixed. Core v0.36.1 and v0.37.0 made the window narrower.
catches:
  - { defect: commits-without-look, platforms: [karpenter] }
parameters: { terminationGracePeriod: 10m }
given:
  pools:
    workers:
      max: 10
      drainTimeout: $terminationGracePeriod
      machines: [{ count: 2, load: pinned }, { name: idle }]
steps:
  - hold: { request: [node.cordon, claim.delete, machine.delete], at: before, as: closing }
  - await: { held: closing }
  - workload: { bind: idle, load: protected, app: job }
  - clear: closing
  - settle
expect:
  - on: [pod.evicted, pod.deleted, pod.killed]
    never: pod.app == 'job'
    because: The pod was bound before its Node was closed, so a second look would have found it.
