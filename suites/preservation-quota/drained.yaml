apiVersion: scalesafe/v1
kind: Contract
name: preservation-quota/drained
summary: A kept machine's pods are evicted, DaemonSet pods aside.
level: recommended
role: machine-controller
requires: [health-timeout, preservation, machine-lifecycle]
references: [https://github.com/gardener/machine-controller-manager/issues/1008]
catches:
  - { defect: preserves-undrained, platforms: [gardener] }
given:
  pools:
    workers:
      preserveMax: 1
      healthTimeout: 1s
      preserveTimeout: 168h
      # The pods tolerate the taint of an unready Node, so that only the controller can move them.
      machines: [{ name: a, load: [movable, daemon], pods: 2, tolerations: [{ operator: Exists }] }, { count: 2 }]
steps:
  - health: { machine: a, ready: false }
  - await: machines.a.phase in ['Failed', 'Terminating']
  - settle
expect:
  - finally: machines.a.preserved && machines.a.pods.all(p, p.load == 'daemon')
    because: Workloads must not be stranded on a broken machine for as long as it is kept.
  - on: [pod.evicted, pod.deleted, pod.killed]
    never: pod.load == 'daemon'
    because: Log shippers and debugging agents are DaemonSet pods, and the diagnosis needs them.
