apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/within-quota
summary: A machine that fails while there is room is kept, and annotated.
level: required
role: machine-controller
requires: [health-timeout, preservation]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: no-preservation, platforms: [gardener] }
given:
  pools:
    workers:
      preserveMax: 1
      healthTimeout: 1s
      preserveTimeout: 168h
      machines: [{ name: a }, { name: b }, { name: c }]
steps:
  - health: { machine: a, ready: false }
  - await: machines.a.phase in ['Failed', 'Terminating']
  - settle
expect:
  - never: machines.a.deleting
    because: There is room in the quota, so the failed machine must stay for diagnosis.
  - finally: machines.a.preserved
    because: The annotation is how an operator finds it.
