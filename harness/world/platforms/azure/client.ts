import { SCALE_SETS, TOKEN } from '../../../../fakes/azure/account.ts';
import type { describeMachine, describeOperation, describeScaleSet } from '../../../../fakes/azure/describe.ts';
import type { Members } from '../../../../fakes/azure/members.ts';
import type { CloudClient } from '../cloud-api.ts';

const STATES = { InProgress: 'running', Succeeded: 'succeeded', Failed: 'failed' } as const;

/** How the self-check talks to the fake. */
export function azureClient(
  send: (path: string, init?: RequestInit) => Promise<Response>,
  members: Members,
): CloudClient {
  const headers = { authorization: `Bearer ${TOKEN}` };
  const get = async <T>(path: string) => (await (await send(path, { headers })).json()) as T;
  async function list<T>(path: string): Promise<T[]> {
    const { value, nextLink } = await get<{ value: T[]; nextLink?: string }>(path);
    return nextLink ? [...value, ...(await list<T>(nextLink))] : value;
  }
  const write = async (method: string, path: string, body: object) =>
    (await send(path, { method, headers, body: JSON.stringify(body) })).headers.get('Azure-AsyncOperation');
  return {
    async read(group) {
      const { sku } = await get<ReturnType<typeof describeScaleSet>>(`${SCALE_SETS}/${group}`);
      const machines = await list<ReturnType<typeof describeMachine>>(`${SCALE_SETS}/${group}/virtualMachines`);
      const instances = machines.map(({ id, properties: { vmId, provisioningState } }) => ({
        id: vmId ?? id,
        running: provisioningState === 'Succeeded',
      }));
      return { desired: sku.capacity, instances };
    },
    resize: (group, capacity) => write('PUT', `${SCALE_SETS}/${group}`, { sku: { capacity } }),
    remove: (instance) =>
      write('POST', `${SCALE_SETS}/${instance.group}/delete`, { instanceIds: [members.instanceIdOf(instance)] }),
    operation: async (url) => STATES[(await get<ReturnType<typeof describeOperation>>(`${url}`)).status],
  };
}
