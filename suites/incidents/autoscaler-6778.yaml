apiVersion: scalesafe/v1
kind: Incident
name: autoscaler-6778
summary: One machine has no provider id, and no idle machine of its pool can be removed.
role: autoscaler
requires: [targeted-delete, marks]
incident:
  report: https://github.com/kubernetes/autoscaler/issues/6778
  account: >-
    One Rancher machine was past provisioning but had no provider id. The autoscaler took that for an error in
    listing the whole pool, so the pool's healthy idle machines were never scaled down.
  affected: cluster-autoscaler with the Rancher provider; reported on 1.29.0
  fixed: no fix is known
  mitigations:
    - text: Delete the machine that has no provider id.
catches:
  - { defect: stuck-on-missing-provider-id, platforms: [rancher] }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 2, load: pinned }, { name: broken, load: pinned }, { name: idle }] }
steps:
  - patch: { machine: broken, merge: { spec: { providerID: null } } }
  - await: { until: machines.idle.deleting, orAfter: horizon }
  - settle
expect:
  - finally: machines.idle.gone
    because: One broken machine must not stop the scale-down of the others.
