apiVersion: scalesafe/v1
kind: Incident
name: findings/karpenter-unlisted-instance
summary: The claim of a running machine is deleted because one list of instances lacks it.
role: provisioner
incident:
  account: >-
    EC2's lists did not yet show a new instance, and its Node was not Ready for a while. Karpenter took the instance for
    gone and deleted its NodeClaim, though it was running a do-not-disrupt pod.
  cause: >-
    Core's controllers/nodeclaim/garbagecollection deletes a registered claim if one list lacks its instance while its
    Node is not Ready. It makes no allowance for a recent launch.
  affected: Karpenter v1.14.0, with the AWS provider
  fixed: not fixed
  controller: karpenter/aws
given:
  pools:
    workers: { max: 6, machines: [{ count: 1, load: pinned }] }
steps:
  - lag: { request: machine.read, behind: 5m }
  - workload: { add: 1, load: protected, requests: { cpu: 3 } }
  - await: pendingPods == 0
  - health: { machine: workers-new-1, ready: false }
  - advance: 3m
expect:
  - on: [machine.deleting, node.gone]
    never: machine.name == 'workers-new-1'
    because: A machine that no list shows yet has not gone.
