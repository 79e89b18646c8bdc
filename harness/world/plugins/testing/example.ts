import { pathToFileURL } from 'node:url';
import { SERVER, scripted } from '../../../dev/testing/documents.ts';
import { bundled } from '../../../system/files/bundled.ts';
import { createSupervisor } from '../supervisor.ts';

export const EXAMPLE = bundled('examples/digitalocean/digitalocean.mjs');

/** A loaded plugin: `base`, with what `change` returns laid over its API. */
export function altered(base, change = (_api, _context) => ({}), { patienceMs = 60_000, ...fields } = {}) {
  const serve = (context) => {
    const api = base.serve(context);
    return { ...api, ...change(api, context) };
  };
  const definition = { ...base, serve, ...fields };
  return { file: 'vendor.mjs', digest: '', definition, supervisor: createSupervisor('vendor.mjs', patienceMs) };
}

/** The text of a plugin that is the example, with these keys of its API replaced. */
export const exampleWith = (keys) => `import base from '${pathToFileURL(EXAMPLE)}';
export default { ...base, serve(context) { const api = base.serve(context); return { ...api, ${keys} }; } };`;

/** Removes the node `idle` once. It also puts its secret, if it has one, wherever it can. */
const AUTOSCALER = `${SERVER}
const { DO_URL, DO_TOKEN, DO_CLUSTER_ID, API_KEY = '' } = process.env;
const pools = DO_URL + '/v2/kubernetes/clusters/' + DO_CLUSTER_ID + '/node_pools';
const headers = { authorization: 'Bearer ' + DO_TOKEN };
const forms = { key: API_KEY, encoded: btoa(API_KEY) };
await fetch(server + '/api/v1/namespaces/default/events?' + new URLSearchParams(forms), { method: 'POST', body: JSON.stringify(forms) });
for (;;) {
  const { node_pools: [pool] } = await (await fetch(pools, { headers })).json();
  const idle = pool.nodes.find(({ name, status }) => name === 'idle' && status.state === 'running');
  if (idle) await fetch(pools + '/' + pool.id + '/nodes/' + idle.id + '?key=' + encodeURIComponent(API_KEY), { method: 'DELETE', headers });
  await new Promise((resolve) => setTimeout(resolve, 30));
}`;

/** The files of a small autoscaler for the example's API. */
export const smallAutoscaler = (changes = {}) =>
  scripted(AUTOSCALER, {
    platform: 'digitalocean',
    plugin: EXAMPLE,
    loop: { method: 'GET', path: '/node_pools' },
    patience: '100s',
    horizon: '1s',
    ...changes,
  });
