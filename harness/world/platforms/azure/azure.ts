import { LOCATION, machinePath, RESOURCE_GROUP, SUBSCRIPTION, TOKEN } from '../../../../fakes/azure/account.ts';
import { armError } from '../../../../fakes/azure/arm-error.ts';
import { createAzure } from '../../../../fakes/azure/create-azure.ts';
import { sizeOf } from '../../../../fakes/azure/describe.ts';
import type { Group } from '../../../../fakes/cloud/cloud.ts';
import { definePlatform } from '../cloud-api.ts';
import { fromCloud } from '../cloud-platform.ts';
import { azureClient } from './client.ts';
import { nameRequest } from './name-request.ts';

/** Newer clients send a secret only over HTTPS, so this name is claimed. It can never resolve to a real host. */
const AUTHORITY = 'login.scalesafe.invalid';
const CLIENT_SECRET = 'scalesafe-dummy-client-secret';
const IDENTITY_HEADER = 'scalesafe-dummy-identity-header';

/** This is a plugin in all but how it is loaded: it uses nothing that a vendor's cannot. */
export const azureDefinition = definePlatform({
  name: 'azure',
  features: ['targeted-delete', 'async-launch', 'scale-from-zero', 'operations'],
  serve({ cloud, clock }) {
    const { handlers, members, limitPages } = createAzure({ cloud, clock });
    return {
      handlers,
      hosts: [AUTHORITY],
      name: (call) => nameRequest(cloud, members, call),
      identify: (instance) => ({
        providerId: `azure://${machinePath(instance.group, members.instanceIdOf(instance))}`,
        labels: {
          'node.kubernetes.io/instance-type': sizeOf((cloud.group(instance.group) as Group).template),
          'topology.kubernetes.io/region': LOCATION,
        },
      }),
      variables: (url) => ({
        ARM_ENDPOINT: url,
        // Without this, cluster-autoscaler asks the instance metadata address, which is hard-coded.
        ARM_SUBSCRIPTION_ID: SUBSCRIPTION,
        ARM_RESOURCE_GROUP: RESOURCE_GROUP,
        ARM_LOCATION: LOCATION,
        AZURE_AUTHORITY_HOST: `https://${AUTHORITY}/`,
        // With any other tenant, newer clients first ask Microsoft whether the authority is one of its own.
        AZURE_TENANT_ID: 'adfs',
        AZURE_CLIENT_ID: 'scalesafe-dummy-client-id',
        AZURE_CLIENT_SECRET: CLIENT_SECRET,
        // Without these two, a newer client that uses a managed identity asks the instance metadata address.
        IDENTITY_ENDPOINT: `${url}/msi/token`,
        IDENTITY_HEADER,
      }),
      secrets: [CLIENT_SECRET, IDENTITY_HEADER, TOKEN],
      refuse: (status) => armError(status),
      page: limitPages,
      client: (send) => azureClient(send, members),
    };
  },
});

export const azure = fromCloud(azureDefinition);
