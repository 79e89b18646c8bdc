apiVersion: scalesafe/v1
kind: Incident
name: findings/mcm-deletes-preserved
summary: A failed machine is deleted just after it was preserved.
role: machine-controller
requires: [health-timeout, preservation]
incident:
  account: >-
    The controller annotated a failed machine to be kept, while its watch on machines was behind. On its next pass it
    saw the machine without the annotation, and deleted it.
  cause: >-
    `shouldFailedMachineBeTerminated` (pkg/controller/machineset.go) reads the annotation from the cache, and the delete
    that follows has no precondition.
  affected: machine-controller-manager v0.62.1
  fixed: not fixed
  controller: gardener-mcm
given:
  pools:
    workers: { preserveMax: 1, healthTimeout: 1s, preserveTimeout: 168h, machines: [{ name: a }] }
steps:
  - hold: { request: machine.write, at: before, when: machines.a.phase == 'Failed', as: write }
  - health: { machine: a, ready: false }
  - await: { held: write }
  - lag: { request: machine.read }
  - clear: write
  - await: { loops: 3 }
expect:
  - on: machine.deleting
    never: machine.name == 'a'
    because: It is the only machine that has failed, and the quota has room for it.
