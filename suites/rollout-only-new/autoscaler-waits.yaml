apiVersion: scalesafe/v1
kind: Contract
name: rollout-only-new/autoscaler-waits
summary: An autoscaler does not lower a pool that is in the middle of a rollout.
level: required
role: autoscaler
alongside: machine-controller
requires: [rolling-update, targeted-delete]
references:
  - https://github.com/gardener/machine-controller-manager/issues/754
  - https://github.com/kubernetes/autoscaler/issues/8494
catches:
  - { defect: lowers-during-rollout, platforms: [cluster-api, gardener] }
given:
  pools:
    workers:
      min: 1
      desired: 18
      maxSurge: 2
      machines:
        - { count: 3, revision: 1, load: pinned }
        - { count: 15, revision: 2, load: pinned }
        - { count: 2, revision: 2 }
steps:
  # The rollout stands still, and no Node is shielded for the autoscaler: not every machine controller does that.
  - process: { do: kill, role: machine-controller }
  - advance: horizon
  - settle
expect:
  - on: pool.resized
    never: event.by == 'autoscaler' && pool.rollingOut && event.after.desired < pool.desired
    because: The deployment decides which set shrinks, so lowering it by two can remove four machines, and busy ones.
  - finally: "!pools.workers.rollingOut"
    because: The rollout ends.
