apiVersion: scalesafe/v1
kind: Controller
name: cluster-autoscaler/digitalocean
summary: cluster-autoscaler with its DigitalOcean provider.
extends: cluster-autoscaler/common
platform: digitalocean
plugin: ./digitalocean.mjs
args:
  - --cloud-provider=digitalocean
  - --cloud-config=${HOME}/cloud.json
files:
  cloud.json: |
    { "url": "${DO_URL}", "token": "${DO_TOKEN}", "cluster_id": "${DO_CLUSTER_ID}" }
