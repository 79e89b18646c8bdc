import protobuf from 'protobufjs/minimal.js';

/** Encodes one field: an integer, or else text and other fields joined into a byte string. */
export function field(number, ...content) {
  const writer = protobuf.Writer.create();
  if (typeof content[0] === 'number') writer.uint32(number << 3).int64(content[0]);
  else writer.uint32((number << 3) | 2).bytes(Buffer.concat(content.map((part) => Buffer.from(part))));
  return Buffer.from(writer.finish());
}

export const envelope = (apiVersion, kind, ...fields) =>
  Buffer.concat([Buffer.from('k8s\0'), field(1, field(1, apiVersion), field(2, kind)), field(2, ...fields)]);

/** The options of a `fetch` that sends an object as protobuf. */
export const asProtobuf = (method, apiVersion, kind, ...fields) => ({
  method,
  headers: { 'content-type': 'application/vnd.kubernetes.protobuf' },
  body: envelope(apiVersion, kind, ...fields),
});
