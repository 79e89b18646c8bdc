apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/lost-response
summary: A decrement whose reply is lost is not made a second time.
level: required
role: autoscaler
requires: [targeted-delete]
references: [https://github.com/kubernetes/autoscaler/issues/7474]
catches:
  - { defect: decrement-on-retry, platforms: [rancher, cluster-api, gardener] }
  - { defect: skip-if-marked, platforms: [rancher, cluster-api, gardener] }
  - { defect: decrements-after-retries, platforms: [aws, rancher, cluster-api, gardener], cases: [outlasts-retries] }
parameters: { outlasts: false }
cases:
  timeout: { end: error }
  dropped: { end: drop }
  outlasts-retries: { end: error, outlasts: true }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { name: idle }] }
steps:
  # The stall keeps the machine in sight. Otherwise its quick removal would hide the retry.
  - stall: { stage: reconcile, as: outage }
  - hold: { request: pool.lower, at: after, end: $end, for: 0s, as: reply }
  # An SDK retries by itself, so the controller's own code sees an error only if the retries lose their replies too.
  # A retry no longer lowers the pool, hence the wider names. A controller that never retries leaves this unused.
  - hold:
      request: [pool.write, machine.delete]
      when: $outlasts && faults.reply.fired > 0
      at: after
      end: $end
      each: 0s
      times: 12
      optional: true
      as: retries
  - await: { held: reply }
  - advance: horizon
  - clear: outage
  - settle
expect:
  - always: pools.workers.desired >= 4
    because: One machine was chosen, so the pool may shrink by one.
  - finally: machines.idle.gone && pools.workers.desired == 4
    because: The chosen machine is the one that goes, and the pool is lowered for it.
