apiVersion: scalesafe/v1
kind: Controller
name: cluster-autoscaler/hetzner
summary: cluster-autoscaler with its Hetzner provider.
extends: cluster-autoscaler/common
platform: hetzner
plugin: ./hetzner.mjs
args:
  - --cloud-provider=hetzner
  - --nodes=${POOL_MIN}:${POOL_MAX}:ccx23:fsn1:${POOL}
env:
  HCLOUD_CLOUD_INIT: I2Nsb3VkLWNvbmZpZwo= # "#cloud-config" in Base64
  # With no network the provider would create each server switched off, which the plugin does not model.
  HCLOUD_NETWORK: "1"
