apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/concurrent-resize
summary: A scale-down does not undo a resize that somebody else made meanwhile.
level: required
role: autoscaler
requires: [targeted-delete]
references: [https://github.com/kubernetes/autoscaler/issues/7474]
catches:
  - { defect: stale-size-write, platforms: [rancher, cluster-api, gardener] }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { name: idle }] }
steps:
  - hold: { request: machine.mark, at: before, as: mark }
  - await: { held: mark }
  - scale: { pool: workers, by: 3 }
  - await: pools.workers.machines.filter(m, m.healthy).size() == 8
  # The new machines are put to work, so that the autoscaler has no reason of its own to remove them.
  - workload: { add: 3, for: workers }
  - await: pendingPods == 0
  - clear: mark
  - settle
expect:
  - on: pool.resized
    never: event.by == 'autoscaler' && event.after.desired < 7
    because: Somebody added three machines, and only one was chosen to go.
  - finally: machines.idle.gone && pools.workers.desired == 7
    because: Both changes take effect.
