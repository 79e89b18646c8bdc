apiVersion: scalesafe/v1
kind: Incident
name: findings/autoscaler-lost-mark
summary: When the reply to a mark is lost, the machine is put back to work and stays marked as the one to go.
role: autoscaler
requires: [marks]
incident:
  account: >-
    The autoscaler marked an idle machine. The mark was stored, but the reply was a 504, so it gave up the scale-down
    and opened the Node again. The mark stayed, and lets the next scale-down take that machine in place of the one that
    was drained.
  cause: >-
    In the Cluster API provider, `DeleteNodes` returns on an error of `MarkMachineForDeletion` without taking the mark
    back, and nothing clears it later. The Rancher provider has the same lines.
  affected: cluster-autoscaler 1.36.1, with the Cluster API provider
  fixed: not fixed
  controller: cluster-autoscaler/cluster-api
  breaks: settles-clean
given:
  pools:
    workers: { min: 1, max: 6, machines: [{ count: 1, load: pinned }, { name: idle }] }
steps:
  - hold: { request: machine.mark, at: after, end: error, as: lost-reply }
  - await: { held: lost-reply }
  - scale: { pool: workers, min: 2 }
  - settle
