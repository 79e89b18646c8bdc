import { parse } from 'yaml';
import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { Target } from '../../../../fakes/kubernetes/target.ts';
import { parseJson } from '../server/wire.ts';
import { amendProtobuf, field, isProtobuf } from './amend-protobuf.ts';
import { TENANCY_LABEL } from './labels.ts';

/** One change to a request's object, said in both encodings. Field numbers are from k8s.io/api's generated.proto. */
export interface Amendment {
  json(object: KubeObject): KubeObject;
  protobuf: Buffer;
}

const METADATA = 1;
const NAMESPACE = 3;
const LABELS = 11;
const REFERENCE_NAMESPACE = 2;

export function withTenancyLabel(value: string): Amendment {
  return {
    json: (object) => ({
      ...object,
      metadata: { ...object.metadata, labels: { ...object.metadata?.labels, [TENANCY_LABEL]: value } },
    }),
    protobuf: field(METADATA, field(LABELS, field(1, TENANCY_LABEL), field(2, value))),
  };
}

export function intoNamespace(namespace: string, { group, resource }: Target): Amendment {
  const json = (object: KubeObject) => ({ ...object, metadata: { ...object.metadata, namespace } });
  const protobuf = field(METADATA, field(NAMESPACE, namespace));
  if (resource !== 'events') return { json, protobuf };
  // The server takes an Event about a Node only in `default`, unless the reference names the Event's namespace.
  const [subject, number] = group === '' ? ['involvedObject', 2] : ['regarding', 8];
  return {
    json: (event) => ({ ...json(event), [subject]: { ...(event[subject] as object), namespace } }),
    protobuf: Buffer.concat([protobuf, field(number, field(REFERENCE_NAMESPACE, namespace))]),
  };
}

/** A body that holds no object is left for the server to reject. */
export function amend(body: Buffer | undefined, amendment: Amendment): Buffer | undefined {
  if (body === undefined) return undefined;
  if (isProtobuf(body)) return amendProtobuf(body, amendment.protobuf);
  const object = parseJson(body) ?? parseYaml(body);
  if (typeof object !== 'object' || object === null || Array.isArray(object)) return body;
  return Buffer.from(JSON.stringify(amendment.json(object as KubeObject)));
}

function parseYaml(body: Buffer): unknown {
  try {
    return parse(body.toString(), { logLevel: 'error' });
  } catch {
    return undefined;
  }
}
