import { pipeline, Transform } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { backdatedCreation, CREATED_AT } from '../../../../fakes/kubernetes/created-at.ts';
import type { WireReply } from '../server/wire.ts';

/**
 * Rewrites a reply about Nodes so that each shows the creation time that its annotation asks for, as it would on the
 * embedded cluster. The server ignores that field in updates, so a client can write the Node back as it read it.
 */
export function backdateNodes(reply: WireReply): WireReply {
  if (!reply.headers['content-type']?.startsWith('application/json')) return reply;
  if (reply.stream) return { ...reply, stream: pipeline(reply.stream, backdateLines(), () => {}) };
  return reply.body.includes(CREATED_AT) ? { ...reply, body: Buffer.from(backdate(reply.body.toString())) } : reply;
}

function backdate(json: string): string {
  if (!json.includes(CREATED_AT)) return json;
  const document = JSON.parse(json);
  // The document is a Node, a list of them, or a watch event.
  const nodes: KubeObject[] = document.items ?? [document.object ?? document];
  for (const node of nodes) {
    const creationTimestamp = backdatedCreation(node);
    if (creationTimestamp) node.metadata.creationTimestamp = creationTimestamp;
  }
  return JSON.stringify(document);
}

function backdateLines(): Transform {
  const decoder = new StringDecoder();
  let unfinished = '';
  return new Transform({
    transform(chunk, _encoding, done) {
      const lines = (unfinished + decoder.write(chunk)).split('\n');
      unfinished = lines.pop() ?? '';
      try {
        for (const line of lines) this.push(`${backdate(line)}\n`);
        done();
      } catch (error) {
        done(error as Error);
      }
    },
  });
}
