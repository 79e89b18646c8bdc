apiVersion: scalesafe/v1
kind: Incident
name: findings/azure-failed-delete-stays-closed
summary: When a delete is accepted and then fails, the Node stays closed to pods.
role: autoscaler
requires: [targeted-delete, operations]
incident:
  account: >-
    The autoscaler tainted an idle Node and asked for its machine to be deleted. Azure accepted that, and the operation
    failed later. By the next try the pool was at its minimum, so the machine stayed. Its Node, the last of the pool, was
    never opened again.
  cause: >-
    `DeleteInstances` (cloudprovider/azure/azure_scale_set.go) reports success as soon as the request is accepted. The
    core takes a taint back only if that call fails, and nothing tells it of the later failure.
  affected: cluster-autoscaler 1.36.1
  fixed: not fixed
  controller: cluster-autoscaler/azure
  breaks: settles-clean
given:
  pools:
    workers: { min: 1, max: 6, machines: [{ name: other, load: pinned }, { name: idle }] }
steps:
  - fail: { operation: delete, as: failure }
  - await: { held: failure }
  # The operator has no more use for the other machine, which Azure removes because it is the older.
  - workload: { remove: other }
  - scale: { pool: workers, to: 1 }
  - settle
