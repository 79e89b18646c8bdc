apiVersion: scalesafe/v1
kind: Incident
name: mcm-1008
summary: Failed machines are destroyed before anyone can find out why they failed.
role: machine-controller
requires: [health-timeout]
incident:
  report: https://github.com/gardener/machine-controller-manager/issues/1008
  account: >-
    A machine that reached Failed was drained and terminated at once, and its logs and state went with it. Operators
    asked that a few be kept for diagnosis, for a limited time.
  affected: machine-controller-manager up to v0.61.
  fixed: v0.62.0, under other names than those of the proposal.
  mitigations:
    - text: Raise the health timeout, so that a machine stays Unknown for long enough to be examined.
catches:
  - { defect: no-preservation, platforms: [gardener] }
given:
  pools:
    workers:
      preserveMax: 2
      healthTimeout: 1s
      preserveTimeout: 168h
      machines: [{ name: a }, { name: b }, { name: c }, { name: d }, { name: e }]
steps:
  - health: { machine: a, ready: false }
  - await: machines.a.preserved || machines.a.deleting
  - health: { machine: b, ready: false }
  - await: machines.b.preserved || machines.b.deleting
  - health: { machine: c, ready: false }
  - await: machines.c.phase in ['Failed', 'Terminating']
  - settle
expect:
  - never: machines.a.deleting || machines.b.deleting
    because: The first two failures fit the quota, and must stay for diagnosis.
  - finally: pools.workers.preserved == 2 && machines.c.gone
    because: The third does not, and must be replaced.
