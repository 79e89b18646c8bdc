import type { Environment } from '../../environment.ts';
import { requiredVariable } from '../context.ts';
import { hasStatus, send, sendForReply } from '../send.ts';

const API_VERSION = 'api-version=2024-07-01';

export interface ScaleSet {
  name: string;
  etag: string;
  tags?: Record<string, string>;
  sku: { capacity: number };
  properties: { virtualMachineProfile?: { priority?: string } };
}

export interface VirtualMachine {
  id: string;
  instanceId: string;
  properties: { provisioningState: string; instanceView?: { statuses: { code: string }[] } };
}

export type ScaleSets = ReturnType<typeof connectScaleSets>;

/** The calls of Azure Resource Manager that the autoscaler needs. */
export function connectScaleSets(environment: Environment) {
  const variable = (name: string) => requiredVariable(environment, name);
  const endpoint = variable('ARM_ENDPOINT');
  const resourceGroup = `subscriptions/${variable('ARM_SUBSCRIPTION_ID')}/resourceGroups/${variable('ARM_RESOURCE_GROUP')}`;
  const base = `${endpoint}/${resourceGroup}/providers/Microsoft.Compute/virtualMachineScaleSets`;
  const identity = {
    url: `${variable('IDENTITY_ENDPOINT')}?api-version=2019-08-01&resource=${encodeURIComponent(endpoint)}`,
    headers: { 'x-identity-header': variable('IDENTITY_HEADER') },
  };
  let token: string | undefined;

  async function call(method: string, url: string, body?: object, conditions: Record<string, string> = {}) {
    token ??= JSON.parse(
      await send(environment, identity.url, { method: 'GET', headers: identity.headers }),
    ).access_token;
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...conditions };
    try {
      return await sendForReply(environment, url, { method, headers, body: body && JSON.stringify(body) });
    } catch (error) {
      if (hasStatus(error, 401)) token = undefined;
      throw error;
    }
  }

  async function list<T>(first: string): Promise<T[]> {
    const items: T[] = [];
    for (let url: string | undefined = first; url; ) {
      const page: { value: T[]; nextLink?: string } = JSON.parse((await call('GET', url)).body);
      items.push(...page.value);
      url = page.nextLink;
    }
    return items;
  }

  return {
    list: () => list<ScaleSet>(`${base}?${API_VERSION}`),
    machinesOf: (name: string) =>
      list<VirtualMachine>(`${base}/${name}/virtualMachines?$expand=instanceView&${API_VERSION}`),
    /** With an `etag`, the write is refused if the scale set has changed since that was read. */
    async setCapacity(name: string, capacity: number, etag?: string) {
      await call('PATCH', `${base}/${name}?${API_VERSION}`, { sku: { capacity } }, etag ? { 'if-match': etag } : {});
    },
    /** Returns the address of the operation. Azure lowers the capacity for each machine that it deletes. */
    async deleteMachines(name: string, instanceIds: string[]): Promise<string> {
      const { headers } = await call('POST', `${base}/${name}/delete?${API_VERSION}`, { instanceIds });
      return `${headers.get('azure-asyncoperation')}`;
    },
    statusOf: async (operation: string): Promise<string> => JSON.parse((await call('GET', operation)).body).status,
  };
}
