import { bundled } from '../../../system/files/bundled.ts';
import { readPlugin } from '../read-plugin.ts';

export const ALICLOUD = bundled('examples/alicloud/alicloud.mjs');
export const HETZNER = bundled('examples/hetzner/hetzner.mjs');

export const alicloud = (await readPlugin(ALICLOUD)).definition;
export const hetzner = (await readPlugin(HETZNER)).definition;

/** A change for `altered`: lays what `change` returns over each function of the client. */
export const withClient = (change) => (api, context) => ({
  client(send) {
    const client = api.client(send);
    return { ...client, ...change(client, context) };
  },
});

/** A change for `altered`: lays what `change` returns over the naming of each request. */
export const withNaming = (change) => (api, context) => ({
  name: (call) => ({ ...api.name(call), ...change(api.name(call), context) }),
});
