apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/quota-unset
summary: With no quota, an annotation has no effect.
level: required
role: machine-controller
requires: [health-timeout, preservation, preservation-proposal]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: preserves-without-quota, platforms: [gardener] }
given:
  pools:
    workers:
      healthTimeout: 1s
      preserveTimeout: 168h
      machines: [{ name: a }, { name: b }, { name: c }]
steps:
  - machine: { preserve: a }
  - health: { machine: a, ready: false }
  - await: machines.a.phase in ['Failed', 'Terminating']
  - settle
expect:
  - finally: machines.a.gone && pools.workers.available == 3
    because: Whoever pays for the pool has not agreed to keep broken machines.
