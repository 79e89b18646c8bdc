apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/early-release
summary: Setting the annotation to false terminates a kept machine now, and frees its slot.
level: required
role: machine-controller
requires: [health-timeout, preservation, machine-lifecycle]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: ignores-release, platforms: [gardener] }
cases:
  machine: { object: machine }
  node: { object: node }
given:
  pools:
    workers:
      preserveMax: 1
      healthTimeout: 1s
      preserveTimeout: 168h
      machines: [{ name: a }, { name: b }, { name: c }]
steps:
  - health: { machine: a, ready: false }
  - await: machines.a.preserved || machines.a.deleting
  - machine: { release: a, on: $object }
  - await: { until: machines.a.deleting, orAfter: horizon }
  - health: { machine: b, ready: false }
  - await: machines.b.phase in ['Failed', 'Terminating']
  - settle
expect:
  - eventually: machines.a.preserved
    because: The first failure must be kept until the operator is done with it.
  - finally: machines.a.gone
    because: A released machine must not wait for its timeout.
  - finally: machines.b.preserved
    because: The next failure must get the slot.
