apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/manual-request
summary: An annotation on a Machine keeps that machine when it fails.
level: required
role: machine-controller
requires: [health-timeout, preservation]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: ignores-preserve-request, platforms: [gardener] }
given:
  pools:
    workers:
      preserveMax: 1
      healthTimeout: 1s
      preserveTimeout: 168h
      machines: [{ name: a }, { name: b }, { name: c }, { name: d }, { name: e }]
steps:
  - machine: { preserve: b, on: machine }
  - await: { loops: 1 }
  # b is neither the first nor the last, by name or by age, so only its annotation speaks for it.
  - health: { machine: [a, b, c], ready: false }
  - await: "['a', 'b', 'c'].all(name, machines[name].phase in ['Failed', 'Terminating'])"
  - settle
expect:
  - never: machines.b.deleting
    because: The operator asked for this machine while there was room.
  - finally: machines.b.preserved && (machines.a.gone || machines.c.gone)
    because: It must be kept while a failed machine that nobody asked for is replaced.
