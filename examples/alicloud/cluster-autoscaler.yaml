apiVersion: scalesafe/v1
kind: Controller
name: cluster-autoscaler/alicloud
summary: cluster-autoscaler with its AliCloud provider.
extends: cluster-autoscaler/common
platform: alicloud
plugin: ./alicloud.mjs
# The provider reads its key and its region from the plugin's variables. Without them it would ask the metadata service.
args:
  - --cloud-provider=alicloud
  - --nodes=${POOL_MIN}:${POOL_MAX}:${POOL}
