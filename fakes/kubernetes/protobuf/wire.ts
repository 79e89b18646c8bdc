import protobuf from 'protobufjs/minimal.js';

/** Kubernetes uses two of protobuf's wire types: varints, and byte strings that hold text or a nested message. */
export type WireValue = number | Buffer;

const VARINT = 0;
const LENGTH_DELIMITED = 2;

/** Splits a message into the values of each field number, in the order sent. Throws if it is malformed. */
export function splitMessage(bytes: Buffer): Map<number, WireValue[]> {
  const fields = new Map<number, WireValue[]>();
  const reader = protobuf.Reader.create(bytes);
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    const [number, wireType] = [tag >>> 3, tag & 7];
    if (number === 0 || (wireType !== VARINT && wireType !== LENGTH_DELIMITED)) {
      throw new Error(`field ${number} has wire type ${wireType}, which Kubernetes does not use`);
    }
    const values = fields.get(number) ?? [];
    values.push(wireType === VARINT ? readInteger(reader) : (reader.bytes() as Buffer));
    fields.set(number, values);
  }
  return fields;
}

/** Go sends a list of integers as one field each, but other encoders pack them into a byte string. */
export function unpackIntegers(bytes: Buffer): number[] {
  const reader = protobuf.Reader.create(bytes);
  const integers: number[] = [];
  while (reader.pos < reader.len) integers.push(readInteger(reader));
  return integers;
}

const readInteger = (reader: protobuf.Reader) => protobuf.util.LongBits.from(reader.int64()).toNumber();
