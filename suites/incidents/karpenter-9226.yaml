apiVersion: scalesafe/v1
kind: Incident
name: karpenter-9226
summary: An instance is reclaimed during its drain, and its Node stays until the dead pods' grace period is over.
role: provisioner
requires: [drain]
incident:
  report: https://github.com/aws/karpenter-provider-aws/issues/9226
  account: >-
    A Node was being drained of pods with a long grace period when EC2 took its instance back. Karpenter asked whether
    the instance still existed, and a cache that never expires said that it did. So the Node, and the volumes that were
    attached to it, waited for pods that had already died.
  affected: Karpenter v1.12.1 to v1.14.0, with the AWS provider.
  fixed: v1.14.1.
  mitigations:
    - text: A shorter grace period shortens the wait by as much.
      set: { grace: 5m }
catches:
  - { defect: waits-for-dead-instance, platforms: [karpenter] }
parameters: { grace: 1h }
given:
  pools:
    workers:
      max: 10
      machines: [{ count: 2, load: pinned }, { name: light, load: movable, grace: $grace, spot: true }]
steps:
  - await: machines.light.stoppingPods.size() > 0
  - await: { loops: 2 }
  - machine: { interrupt: light }
  - await: { until: "!machines.light.node.exists", orAfter: 30m }
  - settle
expect:
  - on: step
    eventually: event.after.step == 'settle' && !machines.light.node.exists
    because: The pods died with their machine, so its Node may not wait out their grace period.
