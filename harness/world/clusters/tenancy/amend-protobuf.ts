const MAGIC = Buffer.from('k8s\0');
const LENGTH_DELIMITED = 2;
/** In `runtime.Unknown`, the envelope, this field holds the object. All of its fields are length-delimited. */
const RAW = 2;

export function isProtobuf(body: Buffer): boolean {
  return body.subarray(0, MAGIC.length).equals(MAGIC);
}

/** Encodes a string, or a message made of other fields. */
export function field(number: number, ...content: (string | Buffer)[]): Buffer {
  const bytes = Buffer.concat(content.map((part) => Buffer.from(part)));
  return Buffer.concat([varint((number << 3) | LENGTH_DELIMITED), varint(bytes.length), bytes]);
}

/**
 * Sets fields of an object without decoding it. A protobuf reader merges a message that comes twice and keeps a
 * string's last value, so appending is enough. A malformed body is left for the server to reject.
 */
export function amendProtobuf(body: Buffer, fields: Buffer): Buffer {
  for (let at = MAGIC.length; at < body.length; ) {
    const [length, start] = readVarint(body, at + 1);
    const end = start + length;
    if (!(end <= body.length)) break;
    if (body[at] === ((RAW << 3) | LENGTH_DELIMITED)) {
      return Buffer.concat([body.subarray(0, at), field(RAW, body.subarray(start, end), fields), body.subarray(end)]);
    }
    at = end;
  }
  return body;
}

function varint(value: number): Buffer {
  return value < 128 ? Buffer.of(value) : Buffer.concat([Buffer.of((value % 128) + 128), varint(value >>> 7)]);
}

function readVarint(bytes: Buffer, start: number): [value: number, end: number] {
  let value = 0;
  for (let at = start; ; at++) {
    const byte = bytes[at] ?? 0;
    value += (byte % 128) * 128 ** (at - start);
    if (byte < 128) return [value, at + 1];
  }
}
