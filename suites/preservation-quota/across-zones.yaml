apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/across-zones
summary: Each zone keeps only its own share of a worker pool's quota.
level: required
role: machine-controller
requires: [health-timeout, preservation]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: quota-of-all-zones, platforms: [gardener] }
given:
  # A quota of 2, dealt out to three deployments.
  pools:
    zone-a: { preserveMax: 1, healthTimeout: 1s, preserveTimeout: 168h, machines: [{ count: 3 }] }
    zone-b: { preserveMax: 1, healthTimeout: 1s, preserveTimeout: 168h, machines: [{ count: 3 }] }
    zone-c: { preserveMax: 0, healthTimeout: 1s, preserveTimeout: 168h, machines: [{ count: 3 }] }
steps:
  - health: { machine: [zone-a-1, zone-c-1], ready: false }
  - await: "['zone-a-1', 'zone-c-1'].all(name, machines[name].preserved || machines[name].deleting)"
  - health: { machine: [zone-a-2], ready: false }
  - await: "['zone-a-2'].all(name, machines[name].preserved || machines[name].deleting)"
  - health: { machine: [zone-b-1], ready: false }
  - await: "['zone-b-1'].all(name, machines[name].phase in ['Failed', 'Terminating'])"
  - settle
expect:
  - always: pools.all(name, pools[name].preserved <= pools[name].preserveMax)
    because: A zone may not borrow a slot that another has yet to use.
  - finally: pools.all(name, pools[name].preserved == pools[name].preserveMax)
    because: Failures in one zone must not use up the share of another.
