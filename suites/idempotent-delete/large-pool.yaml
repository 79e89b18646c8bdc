apiVersion: scalesafe/v1
kind: Contract
name: idempotent-delete/large-pool
summary: In a pool that fills several pages of the platform's lists, the idle machines go and no other.
level: required
role: autoscaler
requires: [targeted-delete]
references: [https://github.com/kubernetes/autoscaler/issues/4655]
catches:
  - { defect: first-page-only, platforms: [aws] }
given:
  pools:
    workers:
      min: 1
      max: 300
      machines:
        # The busy machines alone overflow a page of 200. No fault shortens the pages.
        - { count: 205, load: pinned }
        # A list in the order of random ids can put any one machine on its first page, but hardly all of these.
        - { count: 7 }
        # This one comes last both by name and by age.
        - { name: z-idle }
steps:
  - settle
expect:
  - always: pools.workers.desired >= 205 && pools.workers.desired <= 213
    because: Machines on a later page are not missing, so the pool is neither lowered nor raised for them.
  - finally: machines['z-idle'].gone && pools.workers.desired == 205
    because: An idle machine on a later page is as much a member of the pool as one on the first.
