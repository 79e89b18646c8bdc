apiVersion: scalesafe/v1
kind: Incident
name: autoscaler-4095
summary: An instance lingers in Terminating, the autoscaler's idea of the size drifts down, and a scale-up writes it.
role: autoscaler
requires: [async-launch, targeted-delete]
incident:
  report: https://github.com/kubernetes/autoscaler/issues/4095
  account: >-
    An instance stayed Terminating, with its Node still in the cluster. The autoscaler removed it again in each loop,
    and each time took one off the size that it had cached. When pods then needed another machine, it added one to
    that number and wrote it, which lowered the group.
  affected: cluster-autoscaler up to 1.27.8, with the AWS provider
  fixed: 1.28.0
  mitigations:
    - text: With scale-in protection on the group, a lowered size can take no instance.
      set: { protected: true }
catches:
  - { defect: stale-cached-size, platforms: [aws] }
parameters: { protected: false }
given:
  pools:
    workers: { min: 1, max: 30, protected: $protected, machines: [{ count: 9, load: pinned }, { name: idle }] }
steps:
  - stall: { stage: terminate, machine: idle, as: lifecycle-hook }
  - await: machines.idle.deleting
  - advance: horizon
  - workload: { add: 1, for: workers }
  - await: { until: pools.workers.desired != 9, orAfter: horizon }
  - advance: horizon
  - settle
expect:
  - on: machine.deleting
    never: machine.pods.size() > 0
    because: Only the idle machine was chosen, and what followed was a request for more.
