interface Metadata {
  name: string;
  namespace?: string;
  uid: string;
  resourceVersion: string;
  generation?: number;
  creationTimestamp: string;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: { kind: string; uid: string; controller?: boolean }[];
}

/** An object as the server sent it. The typed clients would drop the fields that they do not know. */
export interface Resource<Spec = object, Status = object> {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
  spec: Spec;
  status?: Status;
}

export type Node = Resource<
  { providerID?: string; unschedulable?: boolean },
  { conditions?: { type: string; status: string }[] }
>;

export type Pod = Resource<{ nodeName?: string }, { phase?: string }>;

export function isReady(node: Node | undefined): boolean {
  return node?.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;
}

export function annotation(object: Resource | undefined, key: string): string | undefined {
  return object?.metadata.annotations?.[key];
}

export function controllerOf({ metadata }: Resource): { kind: string; uid: string } | undefined {
  return metadata.ownerReferences?.find((owner) => owner.controller);
}

export function ownedBy({ apiVersion, kind, metadata: { name, uid } }: Resource): object[] {
  return [{ apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true }];
}
