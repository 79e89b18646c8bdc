import type { Kubernetes } from '../autoscaler/kubernetes.ts';
import { unlessMissing } from '../autoscaler/send.ts';
import {
  ADOPTS,
  API_VERSION,
  type Claim,
  type ClaimObject,
  FINALIZER,
  POOL_LABEL,
  type Pool,
  parseClaim,
} from './objects.ts';

const PATH = `/apis/${API_VERSION}/nodeclaims`;

export type Claims = ReturnType<typeof connectClaims>;

export function connectClaims({ call, list }: Kubernetes) {
  let taken = new Set<string>();

  /**
   * A claim takes the lowest number that is free. If a create that timed out lands late, it and its retry then have the
   * same name, and the server refuses one of them.
   */
  function freeName(pool: Pool): string {
    let number = 1;
    while (taken.has(`${pool.name}-claim-${number}`)) number++;
    return `${pool.name}-claim-${number}`;
  }

  return {
    async list(): Promise<Claim[]> {
      const claims = (await list<ClaimObject>(PATH, {})).map(parseClaim);
      taken = new Set(claims.map(({ name }) => name));
      return claims;
    },

    /** `adopts` is the provider id of a running instance, if the claim is for that and not for a new one. */
    async create(pool: Pool, adopts?: string): Promise<Claim> {
      const name = freeName(pool);
      const { metadata, spec } = pool.source.spec.template;
      const labels = { ...metadata?.labels, [POOL_LABEL]: pool.name };
      const created = await call<ClaimObject>('POST', PATH, {
        apiVersion: API_VERSION,
        kind: 'NodeClaim',
        metadata: { name, labels, annotations: { [ADOPTS]: adopts }, finalizers: [FINALIZER] },
        spec,
      });
      taken.add(name);
      return parseClaim(created);
    },

    record: ({ name, source }: Claim, providerID: string) =>
      call<void>('PUT', `${PATH}/${name}/status`, { ...source, status: { ...source.status, providerID } }),

    delete: ({ name, uid }: Claim) =>
      unlessMissing(call<void>('DELETE', `${PATH}/${name}`, { preconditions: { uid } })),

    /** Lets a deleted claim go. */
    release({ name, source }: Claim) {
      const finalizers = source.metadata.finalizers?.filter((one) => one !== FINALIZER);
      return unlessMissing(
        call<void>('PUT', `${PATH}/${name}`, { ...source, metadata: { ...source.metadata, finalizers } }),
      );
    },
  };
}
