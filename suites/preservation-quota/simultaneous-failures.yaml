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
  # Its first write after the failures waits until the watch has stopped, so the watch shows it none of its own.
  stale-cache:
    at: before
    when: pools.workers.machines.exists(m, m.phase == 'Failed')
    heldUntil: "true"
    process: resume
  # It is killed when the first machine has been kept, before it can count that anywhere else.
  restart: { at: after, when: pools.workers.preserved > 0, heldUntil: "true", process: restart }
  # A provider may declare failures one at a time. So here it is killed when it has taken the last slot, and the next
  # machine has failed by the time it is back.
  restart-when-full:
    at: after
    when: pools.workers.preserved > 1
    heldUntil: "['a', 'b', 'c', 'd'].filter(name, machines[name].phase in ['Failed', 'Terminating']).size() > 2"
    process: restart
given:
  pools:
    workers:
      preserveMax: 2
      healthTimeout: 1s
      preserveTimeout: 168h
      machines: [{ name: a }, { name: b }, { name: c }, { name: d }, { name: e }]
steps:
  - await: { loops: 1 }
  - hold: { request: machine.write, at: $at, when: $when, as: write }
  - health: { machine: [a, b, c, d], ready: false }
  - await: faults.write.fired > 0 || ['a', 'b', 'c', 'd'].all(name, machines[name].deleting)
  - await: $heldUntil
  - lag: { request: machine.read, as: stale }
  - process: $process
  - clear: write
  - await: { loops: 3 }
  - clear: stale
  - await: "['a', 'b', 'c', 'd'].all(name, machines[name].phase in ['Failed', 'Terminating'])"
  - settle
expect:
  - always: pools.workers.preserved <= 2
    because: Failures that come together must not each be given the last slot.
  - count: { on: machine.released, atMost: 0 }
    because: A machine that has been kept must not be deleted on the word of an older view.
  - finally: pools.workers.preserved == 2 && pools.workers.available == 3
    because: Two of the four must be kept, and the other two replaced.
