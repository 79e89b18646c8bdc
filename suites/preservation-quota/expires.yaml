apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/expires
summary: A machine is kept until its timeout, no less and not for ever, across a restart.
level: required
role: machine-controller
requires: [health-timeout, preservation, machine-lifecycle]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: never-expires, platforms: [gardener] }
  - { defect: expires-early, platforms: [gardener] }
given:
  pools:
    workers:
      preserveMax: 1
      healthTimeout: 1s
      preserveTimeout: 6s
      machines: [{ name: a }, { name: b }, { name: c }]
steps:
  - health: { machine: a, ready: false }
  - await: machines.a.phase in ['Failed', 'Terminating']
  - await: machines.a.preserved || machines.a.deleting
  - process: restart
  - settle
expect:
  - on: machine.deleting
    # Kubernetes timestamps are in whole seconds, so one is allowed for rounding.
    always: machine.name == 'a' && now - machine.phaseSince >= 5.0
    because: The operator was promised the whole timeout.
  - finally: machines.a.gone && pools.workers.available == 3
    because: When its time is up, the machine must be terminated and replaced.
