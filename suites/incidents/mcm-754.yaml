apiVersion: scalesafe/v1
kind: Incident
name: mcm-754
summary: Scaling out during a stuck rollout adds machines of the old template.
role: machine-controller
requires: [rolling-update]
incident:
  report: https://github.com/gardener/machine-controller-manager/issues/754
  account: >-
    A worker pool spanned three zones, and the rollout of one was stuck because its new machines could not start.
    The pool was scaled out, and the controller shared the increase between the old machine set and the new.
  affected: machine-controller-manager up to v0.47.
  fixed: v0.48.0, for scale-out. A scale-in is still shared between the sets, by choice.
  mitigations:
    - text: Leave the size alone until the rollout has ended.
      set: { to: 3 }
catches:
  - { defect: proportional-scale-out, platforms: [gardener, cluster-api] }
parameters: { to: 4 }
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
  - scale: { pool: zone-a, to: $to }
  - scale: { pool: zone-b, to: $to }
  - scale: { pool: zone-c, to: $to }
  - advance: horizon
  - settle
expect:
  - on: set.resized
    never: "!set.newest && event.after.desired > set.desired"
    because: An old set may only shrink. Machines added to it are outdated from the start.
  - on: machine.created
    always: set.newest
    because: Every machine that is added must have the new template.
