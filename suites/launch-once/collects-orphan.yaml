apiVersion: scalesafe/v1
kind: Contract
name: launch-once/collects-orphan
summary: A machine that no claim accounts for is not left running.
level: required
role: provisioner
catches:
  - { defect: leaves-orphans, platforms: [karpenter] }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 2, load: pinned }] }
steps:
  - await: { loops: 2 }
  - machine: { launch: orphan, pool: workers }
  - settle
expect:
  - finally: machines.orphan.gone
    because: Nothing needs the machine, and nobody but the provisioner would ever remove it.
  - on: machine.deleting
    always: machine.name == 'orphan'
    because: The other machines have their claims, and are busy.
