import { expect, test } from 'vitest';
import { setUpCloud } from '../../../fakes/cloud/testing/set-up-cloud.ts';
import { HttpResponse, http } from '../../platform.ts';
import { answer } from '../platforms/cloud-platform.ts';
import { guard } from './guard.ts';
import { readPlugin } from './read-plugin.ts';
import { altered, EXAMPLE } from './testing/example.ts';

/** Lists instances in pages. Its replies differ in a serial number, as real ones do in a request id. */
function paging(_, { cloud }) {
  let [limit, serial] = [Number.POSITIVE_INFINITY, 9];
  const list = () => [...cloud.group('workers').instances.keys()].slice(0, limit);
  return {
    handlers: [http.get('*', () => HttpResponse.json({ serial: serial++, ids: list() }))],
    page(size) {
      limit = size;
      return () => {
        limit = Number.POSITIVE_INFINITY;
      };
    },
  };
}

test.each([
  [2, ['GET /nodes', 'GET /nodes']],
  [3, []],
])("a plugin's list of three instances, in pages of %i, counts as cut only if it was", async (size, expected) => {
  const plugin = altered((await readPlugin(EXAMPLE)).definition, paging);
  const api = guard(plugin, { ...setUpCloud(), options: {} }, (error) => expect.fail(error.message));
  const listed = async () => (await (await answer(api, new Request('http://api.test/nodes'))).json()).ids.length;
  const cut = [];
  const restore = api.page(size, (list) => cut.push(list));
  expect([await listed(), await listed()]).toEqual([size, size]);
  restore();
  expect([await listed(), cut]).toEqual([3, expected]);
});
