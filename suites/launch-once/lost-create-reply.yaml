apiVersion: scalesafe/v1
kind: Contract
name: launch-once/lost-create-reply
summary: A launch whose reply is lost is not made a second time.
level: required
references: [https://docs.aws.amazon.com/ec2/latest/devguide/ec2-api-idempotency.html]
roles:
  autoscaler:
    catches:
      - { defect: raises-again-on-error, platforms: [aws, rancher] }
  provisioner:
    catches:
      - { defect: new-token-on-retry, platforms: [karpenter] }
cases:
  once: { end: drop, outlasts: false }
  outlasts-retries: { end: error, outlasts: true }
given:
  pools:
    workers: { min: 1, max: 10, machines: [{ count: 2, load: pinned }] }
steps:
  - stall: { stage: register, as: boot }
  # An SDK retries by itself, with the same token, so the controller's own code sees an error only if the retries lose
  # their replies too. A retry no longer raises the pool, hence the wider name. One that never retries leaves this unused.
  - hold: { request: [machine.create, pool.raise], at: after, end: $end, for: 0s, as: reply }
  - hold:
      request: [machine.create, pool.write]
      when: $outlasts && faults.reply.fired > 0
      at: after
      end: $end
      each: 0s
      times: 12
      optional: true
      as: retries
  - workload: { add: 1, for: workers }
  - await: { held: reply }
  - advance: 4m
  - settle
expect:
  - count: { on: machine.created, atLeast: 1, atMost: 1 }
    because: The first launch took effect, whatever became of its reply.
  - finally: pendingPods == 0 && pools.workers.available == 3
    because: The pod must get its machine, and keep it.
