# A gate for GitLab CI: build the controller, run the contracts in three shards, and join their reports.
# It expects the files that `scalesafe init` writes, and your own copy of scalesafe, as a git URL or a tarball, among the
# devDependencies of package.json. The package of that name in the public registry is not ours.

stages: [build, test, report]

controller:
  stage: build
  image: golang:1
  script:
    - CGO_ENABLED=0 go build -o bin/autoscaler .
  artifacts:
    paths: [bin/]

contracts:
  stage: test
  image: node:22
  parallel: 3
  script:
    - npm ci
    - >-
      node_modules/.bin/scalesafe run idempotent-delete placeholder-safety safe-drain scalesafe/contracts
      --controller scalesafe/controller.yaml
      --baseline scalesafe/baseline.yaml
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
      --out "shards/$CI_NODE_INDEX"
  artifacts:
    when: always
    paths: [shards/]

report:
  stage: report
  image: node:22
  when: always
  script:
    - npm ci
    - node_modules/.bin/scalesafe merge shards/* --out scalesafe-out
  artifacts:
    when: always
    expose_as: scalesafe report
    paths: [scalesafe-out/]
    reports:
      junit: scalesafe-out/junit.xml
