import { hostname } from 'node:os';
import type { Handler } from '../gateway/call.ts';

const LEASE = /\/apis\/coordination\.k8s\.io\/v1\/namespaces\/[^/]+\/leases\b/;

/** A Lease's holder as JSON has it, and as protobuf does, where it is field 1 and follows its length. */
const spellingsOf = (holder: string) => [
  `"holderIdentity":"${holder}"`,
  `\n${String.fromCharCode(holder.length)}${holder}`,
];

async function rename(message: Request | Response, from: string, to: string): Promise<Buffer> {
  const text = Buffer.from(await message.arrayBuffer()).toString('latin1');
  const renamed = spellingsOf(from).reduce((all, old, index) => all.replaceAll(old, `${spellingsOf(to)[index]}`), text);
  return Buffer.from(renamed, 'latin1');
}

/**
 * Gives a replica a host name of its own in the Leases that it writes and reads. cluster-autoscaler holds its Lease
 * under its host name alone. Pods differ in that, but on one machine every replica would take itself for the holder.
 */
export function withOwnHostname(cluster: Handler, process: string, host = hostname()): Handler {
  // The alias is as long as the name, so that the lengths in a protobuf message stay true.
  const alias = process.slice(-host.length).padStart(host.length, '_');
  return async (request) => {
    const { url, method, headers } = request;
    if (!LEASE.test(url) || /[?&]watch=/.test(url)) return cluster(request);
    const sent = request.body
      ? new Request(url, { method, headers, body: await rename(request, host, alias) })
      : request;
    const response = await cluster(sent);
    return response.status === 200 || response.status === 201
      ? new Response(await rename(response, alias, host), { status: response.status, headers: response.headers })
      : response;
  };
}
