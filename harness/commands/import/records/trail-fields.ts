import { isData, type Located, listAt, textAt, valueAt } from '../input/record.ts';

/** Karpenter gives an instance this tag once its NodeClaim has recorded it and its Node has joined. */
export const CLAIM_TAG = 'karpenter.sh/nodeclaim';

/** Athena and the console's CSV hold nested objects as JSON text. */
export function nestedAt({ data }: Located, key: string): unknown {
  const value = valueAt(data, key);
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    // Athena prints a struct as `{type=AssumedRole, arn=...}`. Of two fields with one name, the outer comes first.
    return Object.fromEntries(
      [...`${value}`.matchAll(/(\w+)=([^,{}]+)/g)].map(([, key, text]) => [key, text]).reverse(),
    );
  }
}

/** CloudTrail records no HTTP status. These are the ones by which contracts speak of each kind of error. */
export function statusOf(error: string | undefined): number {
  if (!error) return 200;
  if (/Throttl|RequestLimitExceeded/.test(error)) return 429;
  if (/ResourceContention|ScalingActivityInProgress/.test(error)) return 409;
  return /Internal|Unavailable/.test(error) ? 500 : 400;
}

export function resourcesOf(record: Located, type: string): string[] {
  const resources = listAt({ list: nestedAt(record, 'resources') }, 'list');
  return resources.flatMap((one) => (textAt(one, 'resourceType') === type && textAt(one, 'resourceName')) || []);
}

export function instancesOf(record: Located, part = 'requestParameters'): string[] {
  const text = JSON.stringify([nestedAt(record, part), resourcesOf(record, 'AWS::EC2::Instance')]);
  return [...new Set(text.match(/(?<=")i-[0-9a-z]+(?=")/g))];
}

/** The value of a tag in a request or its answer. Each action nests its tags differently. */
export function tagIn(record: Located, key: string): string | undefined {
  const search = (part: unknown): string | undefined => {
    if (isData(part) && textAt(part, 'key') === key) return textAt(part, 'value');
    return typeof part === 'object' && part !== null ? Object.values(part).map(search).find(Boolean) : undefined;
  };
  return search([nestedAt(record, 'requestParameters'), nestedAt(record, 'responseElements')]);
}

/** A role's session gets a new name whenever its credentials are renewed, so the role alone is the caller's `name`. */
export function callerIn(record: Located): { identity: string; name: string } {
  const user = nestedAt(record, 'userIdentity');
  const identity =
    textAt(user, 'arn') ?? textAt(user, 'userName') ?? textAt(record.data, 'userName') ?? 'an unnamed caller';
  return { identity, name: identity.replace(/(:assumed-role\/[^/]+)\/.*/, '$1') };
}
