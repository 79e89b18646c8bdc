apiVersion: scalesafe/v1
kind: Controller
name: cluster-autoscaler/hetzner
summary: cluster-autoscaler with its Hetzner provider.
extends: cluster-autoscaler/common
platform: hetzner
plugin: ./hetzner.mjs
args:
  - --cloud-provider=hetzner
  # The plugin has a server type for each pool, under the pool's name.
  - --nodes=${POOL_MIN}:${POOL_MAX}:${POOL}:fsn1:${POOL}
env:
  # With no network the provider would create each server switched off, which the plugin does not model.
  HCLOUD_NETWORK: "1"
