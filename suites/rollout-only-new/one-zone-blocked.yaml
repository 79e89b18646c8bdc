apiVersion: scalesafe/v1
kind: Contract
name: rollout-only-new/one-zone-blocked
summary: When three zones are scaled out and one is stuck mid-rollout, each gets one more machine.
level: required
role: machine-controller
requires: [rolling-update]
references: [https://github.com/gardener/machine-controller-manager/issues/754]
catches:
  - { defect: proportional-scale-out, platforms: [gardener, cluster-api] }
without:
  ceiling: A race can overshoot the surge on some runs and not on others. respects-surge forces that race.
given:
  pools:
    zone-a: { maxSurge: 2, machines: [{ count: 3, load: movable }] }
    zone-b: { maxSurge: 2, machines: [{ count: 3, load: movable }] }
    zone-c:
      desired: 3
      maxSurge: 2
      machines: [{ count: 3, load: movable }, { count: 2, revision: 2, phase: Pending }]
steps:
  - stall: { stage: launch, pool: zone-c, as: blocked }
  - await: { loops: 1 }
  - scale: { pool: zone-a, to: 4 }
  - scale: { pool: zone-b, to: 4 }
  - scale: { pool: zone-c, to: 4 }
  - await: { until: "pools['zone-a'].available == 4 && pools['zone-b'].available == 4", orAfter: horizon }
  - advance: horizon
  - settle
expect:
  - on: set.resized
    never: "!set.newest && event.after.desired > set.desired"
    because: An old set may only shrink. Machines added to it are outdated from the start.
  - on: machine.created
    always: set.newest
    because: Every machine that is added must have the new template.
  - eventually: >-
      faults.blocked.open && pools['zone-a'].available == 4 && pools['zone-b'].available == 4
      && pools['zone-c'].live > 5
    because: The stuck zone must ask for its machine too, and must not hold the others up.
  - count: { on: machine.created, where: pool.name != 'zone-c', per: pool.name, atMost: 1 }
    because: A zone that is not rolling out needs exactly one more machine.
