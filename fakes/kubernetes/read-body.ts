import { parse as parseYaml } from 'yaml';
import { decodeProtobuf, PROTOBUF } from './protobuf/decode-protobuf.ts';
import { badRequest, unmodelled, unsupportedMediaType } from './server/status.ts';

export const mediaTypeOf = (contentType: string | null | undefined) =>
  contentType?.split(';')[0]?.trim().toLowerCase() || 'application/json';

/**
 * Turns the body of a Kubernetes request into plain JSON, whether it was sent as JSON, YAML or protobuf. An empty body
 * gives undefined. One that cannot be read whole throws the `Failure` to answer with, whose `unmodelled` is set if the
 * fault is ours and not the client's.
 */
export function readBody(body: Uint8Array, contentType: string | null | undefined): unknown {
  if (body.length === 0) return undefined;
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  const mediaType = mediaTypeOf(contentType);
  if (mediaType === PROTOBUF) return decodeProtobuf(bytes);
  const format = /^application\/(?:[\w-]+\+)?(json|yaml|cbor)$/.exec(mediaType)?.[1];
  if (format !== 'json' && format !== 'yaml') {
    const failure = unsupportedMediaType('the body of the request must be JSON, YAML or Kubernetes protobuf');
    throw format ? unmodelled(`bodies in ${mediaType}`, failure) : failure;
  }
  try {
    const text = bytes.toString();
    // YAML's aliases can share parts of a value or form a loop, so it passes through JSON text too.
    return JSON.parse(format === 'json' ? text : JSON.stringify(parseYaml(text, { logLevel: 'error' })));
  } catch (error) {
    throw badRequest(`the body is not ${format.toUpperCase()}: ${(error as Error).message.split('\n')[0]}`);
  }
}
