apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/counts-as-replica
summary: A kept machine counts as a replica, so none is created in its place.
level: required
role: machine-controller
requires: [health-timeout, preservation]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: replaces-preserved, platforms: [gardener] }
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
  - always: pools.workers.live <= 3
    because: Preservation must not make the pool larger than its replicas.
  - finally: machines.a.preserved
    because: The failed machine must be kept, as one of the three.
