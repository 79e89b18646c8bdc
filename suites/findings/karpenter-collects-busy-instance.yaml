apiVersion: scalesafe/v1
kind: Incident
name: findings/karpenter-collects-busy-instance
summary: An instance whose launch could not be recorded is terminated under a do-not-disrupt pod.
role: provisioner
incident:
  account: >-
    Karpenter launched an instance, but its writes to the NodeClaim's status failed. It opened the Node all the same,
    and a do-not-disrupt pod started there. Karpenter then took the instance for a leak, and terminated it undrained.
  cause: >-
    The Node is opened on the strength of a launch that only memory holds. The AWS provider's
    controllers/nodeclaim/garbagecollection ends any instance older than 30 s that no cached claim names, and looks at
    no pods.
  affected: Karpenter v1.14.0, with the AWS provider
  fixed: not fixed
  controller: karpenter/aws
  breaks: right-victim
given:
  pools:
    workers: { max: 6, machines: [{ count: 1, load: pinned }] }
steps:
  - reject: { request: claim.record, status: 500, when: pools.workers.live > 1, as: refused }
  - workload: { add: 1, load: protected, requests: { cpu: 3 } }
  - await: { held: refused }
  - advance: 3m
