import type { CloudControls, Group } from '../cloud/cloud.ts';
import type { Operation } from '../cloud/operations.ts';
import { HttpResponse, http } from '../msw/index.ts';
import { COMPUTE, OPERATIONS, SCALE_SETS, TOKEN } from './account.ts';
import { armError } from './arm-error.ts';
import { describeMachine, describeOperation, describeScaleSet } from './describe.ts';
import { createMembers } from './members.ts';
import { instanceIdsIn, repeats, targetOf, updateIn } from './requests.ts';
import { signIn } from './sign-in.ts';

/** Azure does not document its page sizes. This one is small enough that a large pool needs several pages. */
const PAGE_SIZE = 100;

type Resolver = Parameters<typeof http.get>[1];

/** Virtual machine scale sets in uniform mode. It uses only what a plugin is given. */
export function createAzure({ cloud, clock }: { cloud: CloudControls; clock: { now(): number } }) {
  const members = createMembers(cloud);
  const versions = new Map<string, number>();
  const lastOperations = new Map<string, string>();
  const pageLimits = new Set<{ size: number; onCut?(list: string): void }>();

  cloud.subscribe((change) => {
    if (change.type === 'group') versions.set(change.group.name, (versions.get(change.group.name) ?? 0) + 1);
  });

  const etagOf = ({ name }: Group) => `"${versions.get(name) ?? 0}"`;
  const describe = (group: Group) =>
    describeScaleSet(group, etagOf(group), cloud.operation(`${lastOperations.get(group.name)}`)?.state === 'running');

  /** Items are paged by a key and not by position, so that one that goes meanwhile hides no other. */
  function page<T>(request: Request, items: T[], keyOf: (item: T) => string, show: (item: T) => unknown) {
    const url = new URL(request.url);
    const after = url.searchParams.get('$skipToken') ?? '';
    const rest = items.filter((item) => keyOf(item) > after).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
    const shown = rest.slice(0, Math.min(PAGE_SIZE, ...[...pageLimits].map(({ size }) => size)));
    if (shown.length === rest.length) return HttpResponse.json({ value: shown.map(show) });
    for (const { size, onCut } of pageLimits)
      if (size === shown.length) onCut?.(`GET ${url.pathname.split('/').at(-1)}`);
    url.searchParams.set('$skipToken', keyOf(shown.at(-1) as T));
    return HttpResponse.json({ value: shown.map(show), nextLink: url.href });
  }

  function begin(request: Request, group: Group, action: Operation['action'], work: () => void) {
    const { id } = cloud.operate(action, work);
    lastOperations.set(group.name, id);
    const { origin, searchParams } = new URL(request.url);
    return { 'Azure-AsyncOperation': `${origin}${OPERATIONS}/${id}?api-version=${searchParams.get('api-version')}` };
  }

  const ofScaleSet =
    (answer: (group: Group, request: Request, body: string) => Response | undefined): Resolver =>
    async ({ params, request }) => {
      const body = await request.clone().text();
      const group = cloud.group(targetOf(new URL(request.url)).scaleSet ?? '');
      if (group) return answer(group, request, body);
      // A PUT would create the scale set, which is not modelled.
      return request.method === 'PUT' ? undefined : armError(404, `There is no scale set ${params.name}.`);
    };

  // The capacity is absolute, so one that is below the present one removes machines of the platform's choice.
  const update = ofScaleSet((group, request, body) => {
    const given = updateIn(body);
    if (!given) return undefined;
    const { capacity: desired = group.desired, ...sku } = given.sku ?? {};
    if (desired < 0 || desired > 1000) return armError(400, 'The capacity must be from 0 to 1000.');
    if (![null, '*', etagOf(group)].includes(request.headers.get('if-match'))) return armError(412);
    // A write that changes anything but the capacity is not modelled.
    // Tags that are given replace all of the old ones, so leaving one out is a change too.
    const stored = describe(group);
    const keepsTags = !given.tags || repeats(stored.tags, given.tags);
    if (!keepsTags || !repeats({ ...given, sku, etag: null }, stored)) return undefined;
    const headers = begin(request, group, 'resize', () => cloud.update(group.name, { desired }));
    return HttpResponse.json(describe(group), { headers });
  });

  const remove = ofScaleSet((group, request, body) => {
    const given = instanceIdsIn(request.method, new URL(request.url), body);
    if (!given) return undefined;
    const ids = new Set(given);
    const named = members.of(group).filter(({ instanceId }) => ids.has(instanceId));
    if (ids.size === 0 || named.length < ids.size)
      return armError(request.method === 'DELETE' ? 404 : 400, 'An instance ID is not that of an active machine.');
    const serverless = named.filter(({ instance }) => !instance);
    const headers = begin(request, group, 'delete', () => {
      for (const { instance } of named) {
        // A scale set that is already above its capacity cannot be lowered below zero.
        if (instance) cloud.terminate(instance.id, { decrement: group.desired > 0 });
      }
      if (serverless.length > 0) members.withdraw(group.name, serverless);
    });
    return new HttpResponse(null, { status: 202, headers });
  });

  const listMachines = ofScaleSet((group, request) => {
    const withView = /instanceView/i.test(new URL(request.url).searchParams.get('$expand') ?? '');
    return page(
      request,
      members.of(group),
      ({ instanceId }) => instanceId.padStart(9, '0'),
      (member) => describeMachine(group.name, member, withView),
    );
  });

  return {
    members,
    handlers: [
      ...signIn(clock),
      http.all('*/subscriptions/*', ({ request }) =>
        request.headers.get('authorization') === `Bearer ${TOKEN}` ? undefined : armError(401),
      ),
      http.get(`*${COMPUTE}/virtualMachines`, () => HttpResponse.json({ value: [] })),
      http.get(`*${SCALE_SETS}`, ({ request }) => page(request, cloud.groups(), ({ name }) => name, describe)),
      http.get(
        `*${SCALE_SETS}/:name`,
        ofScaleSet((group) => HttpResponse.json(describe(group))),
      ),
      http.put(`*${SCALE_SETS}/:name`, update),
      http.patch(`*${SCALE_SETS}/:name`, update),
      http.get(`*${SCALE_SETS}/:name/virtualMachines`, listMachines),
      http.post(`*${SCALE_SETS}/:name/delete`, remove),
      http.delete(`*${SCALE_SETS}/:name/virtualMachines/:id`, remove),
      http.get(`*${OPERATIONS}/:id`, ({ params }) => {
        const operation = cloud.operation(`${params.id}`);
        return operation ? HttpResponse.json(describeOperation(operation)) : armError(404);
      }),
    ],
    /** Forces short pages, until the returned function is called. `onCut` is told of each list that they cut. */
    limitPages(size: number, onCut?: (list: string) => void) {
      const limit = { size, onCut };
      pageLimits.add(limit);
      return () => void pageLimits.delete(limit);
    },
  };
}
