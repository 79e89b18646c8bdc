export const SUBSCRIPTION = '00000000-0000-4000-8000-000000000001';
/** In lower case, because cluster-autoscaler lowercases it in provider IDs. */
export const RESOURCE_GROUP = 'scalesafe';
export const LOCATION = 'westeurope';
export const TOKEN = 'scalesafe-dummy-access-token';

export const COMPUTE = `/subscriptions/${SUBSCRIPTION}/resourceGroups/${RESOURCE_GROUP}/providers/Microsoft.Compute`;
export const SCALE_SETS = `${COMPUTE}/virtualMachineScaleSets`;
export const OPERATIONS = `/subscriptions/${SUBSCRIPTION}/providers/Microsoft.Compute/locations/${LOCATION}/operations`;

export const machinePath = (scaleSet: string, instanceId: string) =>
  `${SCALE_SETS}/${scaleSet}/virtualMachines/${instanceId}`;
