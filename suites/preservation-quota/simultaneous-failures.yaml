apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/simultaneous-failures
summary: When several machines fail at once, no more than the quota are kept.
level: required
role: machine-controller
requires: [health-timeout, preservation]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: quota-from-status, platforms: [gardener] }
  - { defect: unlimited-preservation, platforms: [gardener] }
cases:
  stale-cache: { process: resume }
  restart: { process: restart }
given:
  pools:
    workers:
      preserveMax: 2
      healthTimeout: 1s
      preserveTimeout: 3h
      machines: [{ name: a }, { name: b }, { name: c }, { name: d }, { name: e }]
steps:
  - await: { loops: 1 }
  # From the first preservation on, the controller's watch no longer shows it its own writes.
  - lag: { request: machine.read, when: pools.workers.preserved > 0, as: stale }
  - health: { machine: [a, b, c, d], ready: false }
  - await: pools.workers.preserved > 0 || ['a', 'b', 'c', 'd'].all(name, machines[name].deleting)
  - process: $process
  - await: { loops: 3 }
  - clear: stale
  - await: "['a', 'b', 'c', 'd'].all(name, machines[name].phase in ['Failed', 'Terminating'])"
  - settle
expect:
  - always: pools.workers.preserved <= 2
    because: Failures that come together must not each be given the last slot.
  - finally: pools.workers.preserved == 2 && pools.workers.available == 3
    because: Two of the four must be kept, and the other two replaced.
