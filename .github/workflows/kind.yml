name: kind

on:
  push:
    branches: [main]
  pull_request:
    paths:
      - harness/world/clusters/**
      - harness/world/controllers/**
      - harness/system/processes/**
      - .github/workflows/kind.yml
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  cluster:
    # This runner comes with Docker and kind.
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        cluster: [kind, testcontainers]
    env:
      CLUSTER: ${{ matrix.cluster }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: "20"
          cache: npm
      - run: npm ci --ignore-scripts && npm run build
      - run: node dist/harness/cli/main.js doctor --cluster "$CLUSTER"
      - name: The reference passes
        run: node dist/harness/cli/main.js run --cluster "$CLUSTER" --out reports/reference
      - name: A defect fails
        run: |
          status=0
          node dist/harness/cli/main.js run idempotent-delete/stalled-platform --platform cluster-api \
            --defect decrement-on-retry --cluster "$CLUSTER" --out reports/defect || status=$?
          test "$status" -eq 1
      - name: A controller runs in a container
        if: matrix.cluster == 'testcontainers'
        run: docker pull "$SCALESAFE_TEST_IMAGE" && npx vitest run harness/world/controllers/container-launcher.test.ts
        env:
          SCALESAFE_TEST_IMAGE: busybox:1.37
      - name: No container is left
        run: test -z "$(docker ps --all --quiet)"
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: reports-${{ matrix.cluster }}
          path: reports
