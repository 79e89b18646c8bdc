apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/drains-first
summary: A machine's pods are evicted before it goes.
level: required
role: autoscaler
requires: [targeted-delete, drain]
references: [https://github.com/kubernetes/autoscaler/issues/7474]
catches:
  - { defect: skips-drain, platforms: [aws, rancher] }
given:
  pools:
    workers: { min: 1, max: 30, machines: [{ count: 4, load: pinned }, { name: light, load: [movable, daemon] }] }
steps:
  - await: pools.workers.desired < 5
  - settle
expect:
  - order: [{ on: pod.evicted, where: machine.name == 'light' }, { on: machine.gone, where: machine.name == 'light' }]
    because: A pod that can move is asked to, before its machine goes.
  - finally: pools.workers.desired == 4 && pendingPods == 0
    because: The pool is lowered once, and the pod runs elsewhere.
