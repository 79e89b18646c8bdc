apiVersion: scalesafe/v1
kind: Incident
name: autoscaler-7432
summary: Deletes are accepted and then fail, and the next scale-up takes 86 machines down to 53.
role: autoscaler
requires: [targeted-delete, async-launch, operations]
incident:
  report: https://github.com/kubernetes/autoscaler/issues/7432
  account: >-
    Azure accepted each delete and failed it later. The autoscaler lowered its cached size at every acceptance, and did
    not restore it at the failure, until it counted 48 of 86 machines. It then needed five more, and wrote a capacity of
    53. Azure removed 33 machines of its own choice.
  affected: cluster-autoscaler with the Azure provider; reported on 1.28.6
  fixed: 1.33.5, 1.34.4 and 1.35.2
  mitigations:
    - text: Set strictCacheUpdates in the provider's configuration, from 1.30.4 and 1.31.2.
catches:
  - { defect: trusts-accepted-delete, platforms: [azure] }
parameters: { busy: 48, idle: 38, demand: 5 }
given:
  pools:
    workers: { min: 1, max: 150, machines: [{ count: $busy, load: pinned }, { count: $idle }] }
steps:
  - fail: { operation: delete, as: failure }
  # Demand comes just after the autoscaler has been told of a failure, before its cached size can have expired.
  - hold: { request: operation.read, at: after, when: faults.failure.fired >= $idle, for: 0s, optional: true, as: news }
  # One that never asks is never told, so its demand comes just after the failure itself.
  - hold: { request: operation.read, at: after, for: 0s, optional: true, as: poll }
  - await: { held: failure }
  - await: { until: faults.news.fired > 0 || faults.poll.fired == 0 && faults.failure.fired >= $idle, orAfter: horizon }
  - advance: 1s
  - workload: { add: $demand, for: workers }
  - await: { until: pendingPods == 0, orAfter: horizon }
  - settle
expect:
  # This holds the autoscaler to its write, even if it raises the pool again before the platform has acted.
  - on: pool.resized
    never: event.by == 'autoscaler' && pendingPods > 0 && pool.desired - event.after.desired > pool.awaitingDecrement
    because: A scale-up must not lower the pool.
  - on: machine.deleting
    never: machine.pods.size() > 0
    because: A scale-up must not cost a busy machine.
