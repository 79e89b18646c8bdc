apiVersion: scalesafe/v1
kind: Incident
name: mcm-815
summary: An outdated annotation on a machine set keeps a rollout from starting.
role: machine-controller
requires: [rolling-update, gardener-objects]
incident:
  report: https://github.com/gardener/machine-controller-manager/issues/815
  account: >-
    The only machine set had the right size, but its desired-replicas annotation was out of date. Each pass took that
    for a scaling event, found nothing to scale, and returned before it reached the rollout.
  affected: machine-controller-manager up to v0.48.2.
  fixed: v0.48.3 and v0.49.2.
  mitigations:
    - text: Correct the annotation by hand.
      set: { annotation: "3" }
catches:
  - { defect: stale-size-blocks-rollout, platforms: [gardener] }
parameters: { annotation: "2" }
given:
  pools:
    workers: { maxSurge: 3, machines: [{ count: 3, load: movable }] }
steps:
  - patch:
      object: { apiVersion: machine.sapcloud.io/v1alpha1, kind: MachineSet, resource: machinesets, name: workers-r1 }
      merge: { metadata: { annotations: { deployment.kubernetes.io/desired-replicas: $annotation } } }
  - await: { loops: 1 }
  - rollout: { pool: workers }
  - settle
expect:
  - finally: pools.workers.machines.all(m, m.available && !m.outdated)
    because: A new template must be rolled out.
