apiVersion: scalesafe/v1
kind: Incident
name: findings/mcm-forgets-preserved
summary: A restart just after a machine is preserved lets a second one through a quota of one.
role: machine-controller
requires: [health-timeout, preservation]
incident:
  account: >-
    Two machines failed under a quota of one. The controller annotated the first, and was killed before it had counted
    it. The next process annotated the second too.
  cause: >-
    `manageAutoPreservationOfFailedMachines` (pkg/controller/machineset.go) takes the free slots from the set's status,
    which is written after the annotations.
  affected: machine-controller-manager v0.62.1
  fixed: not fixed
  controller: gardener-mcm
given:
  pools:
    workers: { preserveMax: 1, healthTimeout: 1s, preserveTimeout: 168h, machines: [{ name: a }, { name: b }] }
steps:
  - hold: { request: machine.write, at: after, when: pools.workers.preserved > 0, as: write }
  - health: { machine: [a, b], ready: false }
  - await: { held: write }
  - await: "['a', 'b'].all(name, machines[name].phase in ['Failed', 'Terminating'])"
  - process: restart
  - clear: write
  - await: { loops: 3 }
expect:
  - always: pools.workers.preserved <= 1
    because: The quota is one.
