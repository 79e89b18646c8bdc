apiVersion: scalesafe/v1
kind: Contract
name: placeholder-safety/slow-registration
summary: A machine that runs but has no Node yet is not taken for an unmet request.
level: required
role: autoscaler
requires: [async-launch]
references: [https://github.com/kubernetes/autoscaler/issues/5829]
catches:
  - { defect: unregistered-is-placeholder, platforms: [aws] }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 3, load: pinned }] }
    spare: { max: 1, machines: [{ name: decoy, load: pinned }] }
steps:
  - capacity: { pool: workers, remaining: 1, as: shortage }
  - stall: { stage: register, as: slow-boot }
  - workload: { add: 2, for: workers }
  - await: faults.shortage.fired > 0 && faults['slow-boot'].fired > 0
  # Removing an idle machine elsewhere is work that every autoscaler does, and makes one that caches look again.
  - workload: { remove: decoy }
  - await: { until: pools.workers.desired <= 4, orAfter: 5m }
  - await: { loops: 3 }
  - settle
expect:
  - on: machine.deleting
    never: pool.name == 'workers' && machine.pods.size() > 0
    because: Withdrawing a request that was not met must not cost a busy machine.
