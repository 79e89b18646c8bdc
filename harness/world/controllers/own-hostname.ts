import { hostname } from 'node:os';
import { BufferedRequest, BufferedResponse, bytesOf } from '../../../fakes/buffered.ts';
import type { Handler } from '../gateway/call.ts';

const LEASE = /\/apis\/coordination\.k8s\.io\/v1\/namespaces\/[^/]+\/leases\b/;

/** A Lease's holder as JSON has it, and as protobuf does, where it is field 1 and follows its length. */
const spellingsOf = (holder: string) => [
  `"holderIdentity":"${holder}"`,
  `\n${String.fromCharCode(holder.length)}${holder}`,
];

function rename(bytes: Buffer, from: string, to: string): Buffer {
  const text = bytes.toString('latin1');
  const renamed = spellingsOf(from).reduce((all, old, index) => all.replaceAll(old, `${spellingsOf(to)[index]}`), text);
  return Buffer.from(renamed, 'latin1');
}

/** A real server may answer in protobuf, whose bytes are not text. The fake's replies always are. */
async function renameInReply(reply: Response, from: string, to: string): Promise<Response> {
  const fields = { status: reply.status, headers: reply.headers };
  return reply instanceof BufferedResponse
    ? new BufferedResponse(rename(Buffer.from(reply.content), from, to).toString(), fields)
    : new Response(rename(Buffer.from(await reply.arrayBuffer()), from, to), fields);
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
    const body = await bytesOf(request);
    const reply = await cluster(
      body ? new BufferedRequest(url, { method, headers, body: rename(body, host, alias) }) : request,
    );
    return reply.status === 200 || reply.status === 201 ? renameInReply(reply, alias, host) : reply;
  };
}
