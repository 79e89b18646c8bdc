import type { Answer } from '../buffered.ts';

export interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
  controller?: boolean;
  blockOwnerDeletion?: boolean;
}

export interface ObjectMeta {
  name: string;
  namespace?: string;
  generateName?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: OwnerReference[];
}

/** An object as plain JSON. Stored objects are shared and never mutated: a write makes a new one. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: ObjectMeta;
  [field: string]: unknown;
}

/** One request to an API server, already decoded. Anything but a watch can be said this way. */
export interface ApiCall {
  method: string;
  /** With its query, if any. */
  path: string;
  /** JSON unless stated. */
  contentType?: string;
  body?: unknown;
}

export interface ApiReply {
  status: number;
  body: unknown;
}

/** An API server, fake or real. `call` is `fetch` without the encoding, for callers in the same process. */
export interface ApiServer {
  fetch(request: Request): Promise<Response>;
  call(call: ApiCall): Promise<ApiReply>;
  /** A cheaper `fetch`, which only a server in this process has. */
  answer?: Answer;
}
