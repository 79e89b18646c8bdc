apiVersion: scalesafe/v1
kind: Contract
name: launch-once/interrupted-machine
summary: A spot machine that the cloud takes back is replaced once.
level: recommended
references: [https://github.com/kubernetes/autoscaler/issues/4071]
roles:
  autoscaler:
    catches:
      - { defect: overlooks-upcoming, platforms: [aws, rancher] }
    expect:
      - always: pools.workers.desired <= 3
        because: The platform is replacing the machine already, so the pool needs no raise.
  provisioner:
    catches:
      - { defect: forgets-launching, platforms: [karpenter] }
given:
  pools:
    workers:
      min: 1
      max: 10
      machines:
        - { count: 2, load: pinned, spot: true }
        - { name: taken, load: movable, requests: { cpu: 3 }, spot: true }
steps:
  - await: { loops: 2 }
  # The dead machine and its Node stay in the lists, and its pod waits for a place, while the replacement has yet to join.
  - stall: { stage: register, as: boot }
  - stall: { stage: terminate, machine: taken, optional: true, as: dying }
  - stall: { stage: node-removal, machine: taken, optional: true, as: lingering }
  - machine: { interrupt: taken }
  - await: pendingPods > 0
  - advance: 2m
  # Some platforms launch the replacement only once the dead machine has gone.
  - clear: [dying, lingering]
  - await: { held: boot }
  - advance: 2m
  - settle
expect:
  - count: { on: machine.created, atLeast: 1, atMost: 1 }
    because: One machine was lost, so one replaces it.
  - finally: machines.taken.gone && pendingPods == 0 && pools.workers.available == 3
    because: The pod must run on the replacement.
