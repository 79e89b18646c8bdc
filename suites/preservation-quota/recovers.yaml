apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/recovers
summary: A machine that comes back within the health timeout is Running again, and uses no slot.
level: required
role: machine-controller
requires: [health-timeout, preservation, machine-lifecycle]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: never-recovers, platforms: [gardener] }
given:
  pools:
    workers:
      preserveMax: 1
      healthTimeout: 5s
      preserveTimeout: 168h
      machines: [{ name: a }, { name: b }, { name: c }]
steps:
  - health: { machine: a, ready: false }
  - await: machines.a.phase != 'Running'
  - health: { machine: a, ready: true }
  # By the time that b has failed, the timeout of a would have ended too.
  - health: { machine: b, ready: false }
  - await: machines.b.phase in ['Failed', 'Terminating']
  - settle
expect:
  - never: machines.a.phase in ['Failed', 'Terminating']
    because: A short outage is no failure.
  - finally: machines.a.available && machines.b.preserved
    because: The slot must still be free for a machine that does fail.
