apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/not-during-rollout
summary: During a rollout a failed machine is replaced, not kept.
level: required
role: machine-controller
requires: [health-timeout, preservation, preservation-proposal, rolling-update]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: preserves-during-rollout, platforms: [gardener] }
given:
  pools:
    workers:
      desired: 3
      maxSurge: 2
      preserveMax: 1
      healthTimeout: 1s
      preserveTimeout: 168h
      machines: [{ name: a }, { count: 2 }, { count: 2, revision: 2, phase: Pending }]
steps:
  - stall: { stage: launch, as: blocked }
  - health: { machine: a, ready: false }
  - await: machines.a.phase in ['Failed', 'Terminating']
  - await: { until: machines.a.deleting, orAfter: horizon }
  - settle
expect:
  - never: machines.a.preserved
    because: A kept machine would hold the rollout up.
  - eventually: faults.blocked.open && machines.a.deleting
    because: The failed machine must go without waiting for the rollout to reach it.
