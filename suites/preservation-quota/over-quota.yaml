apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/over-quota
summary: With the quota full, the next failure is replaced, and no kept machine makes way.
level: required
role: machine-controller
requires: [health-timeout, preservation]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: unlimited-preservation, platforms: [gardener] }
  - { defect: new-failure-takes-slot, platforms: [gardener] }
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
  - health: { machine: b, ready: false }
  - await: machines.b.phase in ['Failed', 'Terminating']
  - settle
expect:
  - always: pools.workers.preserved <= 1
    because: The quota is the limit on what broken machines may cost.
  - never: machines.a.deleting
    because: Somebody may be at work on the machine that was kept first.
  - finally: machines.a.preserved && machines.b.gone && pools.workers.available == 2
    because: The second failure must be terminated and replaced.
