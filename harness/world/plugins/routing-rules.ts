import { UNMODELLED_HEADER } from '../../../fakes/unmodelled.ts';
import type { Call } from '../gateway/call.ts';
import { answer } from '../platforms/cloud-platform.ts';
import { demand, type Rule, showsTheCloud } from './rule.ts';
import type { TestCloud } from './test-cloud.ts';

/** This has so many segments that no route with parameters takes it for the id of something that is missing. */
const UNKNOWN_PATH = '/a/call/that/no/api/has';
const UNKNOWN_ACTION = 'DoWhatNoApiDoes';
const WRITE_METHODS = ['POST', 'PUT', 'PATCH', 'DELETE'];

/**
 * Turns a request of the client into a write that no API has, with the same credentials. Where the action is a
 * parameter or a header, the summary is the best guess at it.
 */
function unknownWriteLike({ call, naming: { summary = '' } }: TestCloud['requests'][number]): Omit<Call, 'method'> {
  const rename = (text: string) => (/^\w+$/.test(summary) ? text.replaceAll(summary, UNKNOWN_ACTION) : text);
  const { origin, pathname, search } = call.url;
  return {
    url: new URL(`${origin}${pathname.replace(/\/$/, '')}${UNKNOWN_PATH}${rename(search)}`),
    headers: new Headers([...call.headers].map(([name, value]): [string, string] => [name, rename(value)])),
    body: rename(call.body),
  };
}

/** A plugin that throws ends the run with an error, so it hides nothing, and counts as giving no reply. */
const replyTo = (api: TestCloud['api'], { method, url, headers, body }: Call) =>
  answer(api, new Request(url, { method, headers, body: body || undefined })).catch(() => undefined);

const isDenial = (reply: Response | undefined) => reply?.status === 401 || reply?.status === 403;

/**
 * Whether the API denies even a read that has been altered by an idle parameter. If it does not, its credentials hold for
 * any request, and a denial of the unknown write came from a catch-all.
 */
async function checksSignatures(api: TestCloud['api'], read: Call): Promise<boolean> {
  const url = new URL(`${read.url}${read.url.search ? '&' : '?'}scalesafe=1`);
  return isDenial(await replyTo(api, { ...read, url }));
}

/** These rules check that a request reaches what it is meant for, and nothing else. */
export const ROUTING_RULES: Rule[] = [
  {
    name: 'groups',
    says: 'A request acts on the group that it is about, and is named for that group or for none.',
    async check(testCloud) {
      const { client, requests, instances, waitUntilIdle } = testCloud;
      for (const group of ['workers', 'spare']) {
        const earlier = requests.length;
        await showsTheCloud(testCloud, `For the group ${group}`, group);
        const namedFor = requests
          .slice(earlier)
          .filter(({ naming }) => naming.names.includes('pool.read'))
          .map(({ naming }) => [naming.group ?? [], naming.groups ?? []].flat());
        demand(
          namedFor.length === 0 || namedFor.some((groups) => groups.length === 0 || groups.includes(group)),
          `a read of ${group} is named for ${namedFor.flat().join(' and ')}. Give the group's name in the cloud.`,
        );
      }

      async function leaves(request: string, size: number) {
        await waitUntilIdle();
        const [spare, workers] = [instances('spare').length, instances().length];
        demand(
          spare === size && workers === 3,
          `after ${request} spare, it had ${spare} instances and workers had ${workers}, not ${size} and 3.`,
        );
      }
      await (client.create ? client.create('spare') : client.resize('spare', 2));
      await leaves('a raise of', 2);
      const [victim] = instances('spare');
      if (!client.remove || !victim) return;
      await client.remove(victim);
      await leaves('a removal from', 1);
    },
  },
  {
    name: 'unknown',
    says: 'A write that the plugin does not model gets no reply from it.',
    async check({ api, client, requests }) {
      await client.read('workers');
      const read = requests.at(-1);
      if (!read) return;
      for (const method of WRITE_METHODS) {
        const call = { ...unknownWriteLike(read), method };
        const reply = await replyTo(api, call);
        if (!reply || reply.headers.has(UNMODELLED_HEADER)) continue;
        if (isDenial(reply) && (await checksSignatures(api, read.call))) continue;
        // An API that ignores the path has seen the same read again, if its action was not found and changed.
        if (reply.ok && `${api.name(call).names}` === `${read.naming.names}`) continue;
        throw new Error(
          `a handler answered ${method} ${call.url.pathname} with ${reply.status}, so a controller could pass with a write that nothing judged. Return nothing for a call that you have not modelled.`,
        );
      }
    },
  },
];
