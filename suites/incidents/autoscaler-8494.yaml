apiVersion: scalesafe/v1
kind: Incident
name: autoscaler-8494
summary: The autoscaler removes an idle old machine during an upgrade, and a busy new one goes with it.
role: autoscaler
alongside: machine-controller
requires: [rolling-update, targeted-delete]
incident:
  report: https://github.com/kubernetes/autoscaler/issues/8494
  account: >-
    An upgrade had brought up all its new machines, but one drained old machine could not be removed. The autoscaler
    found it unneeded, marked it and lowered the MachineDeployment. That machine was never part of the replicas, so
    Cluster API took the difference from the new set.
  affected: Reported on cluster-autoscaler 1.33 with Cluster API v1.9. Up to 1.34.5.
  fixed: 1.35.0.
  mitigations:
    - { text: Raise the pool's minimum to its size until the upgrade has ended., set: { min: 3 } }
catches:
  - { defect: lowers-during-rollout, platforms: [cluster-api, gardener] }
# It happens at any size.
parameters: { machines: 3, min: 1 }
given:
  pools:
    workers:
      min: $min
      desired: $machines
      machines: [{ name: leftover, revision: 1 }, { count: $machines, revision: 2, load: pinned }]
steps:
  # Stands for whatever keeps the old machine from being removed.
  - process: { do: kill, role: machine-controller }
  - advance: horizon
  - settle
expect:
  - on: machine.deleting
    never: pool.name == 'workers' && !machine.outdated
    because: Every new machine is busy, and none of them was chosen.
  - finally: machines.leftover.gone && pools.workers.desired == $machines
    because: The upgrade removes the old machine, and the pool keeps its size.
