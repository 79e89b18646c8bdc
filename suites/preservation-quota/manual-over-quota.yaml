apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/manual-over-quota
summary: With the quota full, a new request is refused by removing its annotation.
level: required
role: machine-controller
requires: [health-timeout, preservation, preservation-proposal]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: unlimited-preservation, platforms: [gardener] }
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
  - machine: { preserve: b }
  - settle
expect:
  - finally: "!machines.b.preserveRequested"
    because: An annotation that stays is a promise, and there is no slot to keep it with.
  - finally: machines.a.preserved && machines.b.available
    because: A refused request must cost neither machine its place.
