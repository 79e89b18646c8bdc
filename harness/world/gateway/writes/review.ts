import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { Collection } from '../../../../fakes/kubernetes/object-cache.ts';
import { isAimedAt, parseTarget, type Target } from '../../../../fakes/kubernetes/target.ts';
import { UNMODELLED_HEADER } from '../../../../fakes/unmodelled.ts';
import type { Call, Change, Review, Reviewer } from '../call.ts';
import { changesBetween } from './changes.ts';
import { garbageLeftBy } from './garbage.ts';
import { isEventOrReview, isOwnKind, isOwnState, trackOwnMetadata } from './harmless.ts';
import { trackLeftovers } from './leftovers.ts';
import { isApply, isDryRun, objectNameOf } from './request-body.ts';
import { coversChange, type WriteRule } from './rule.ts';

/** What one write did to one object. */
interface Outcome {
  before?: KubeObject;
  after?: KubeObject;
}

/** A production server refuses such a request too: it is malformed, unauthenticated, stale or invalid. */
const REFUSED_ANYWHERE = new Set([400, 401, 409, 422]);
/** These subresources only write fields of their object, so the fields that changed say what they did. */
const FIELD_SUBRESOURCES = new Set([undefined, 'status', 'scale']);
const NAMED_FIELDS = 3;

/**
 * Decides the fate of each write to a Kubernetes API: it is harmless, or a rule says that the world plays it, or it is
 * unmodelled. An update is judged by the fields that it really changed, so its encoding makes no difference.
 */
export function reviewWrites(rules: readonly WriteRule[], ownDefinitions: readonly KubeObject[] = []): Reviewer {
  const collections = [...new Set(rules.map(({ on }) => on))];
  const isOwnMetadata = trackOwnMetadata();
  const leftoverOf = trackLeftovers();
  let serving: { collection: Collection; outcomes: Map<string, Outcome> } | undefined;

  for (const collection of collections) {
    collection.subscribe((after, before, name) => {
      // The first change to an object is the write's own. Later ones are the platform's answer to it.
      if (serving?.collection === collection && !serving.outcomes.has(name))
        serving.outcomes.set(name, { before, after });
    });
  }

  function unplayedPart(applicable: WriteRule[], target: Target, { before, after }: Outcome): string | undefined {
    if (!before && !allows(applicable, 'create')) return 'which creates it';
    // An eviction changes the pod's conditions, which is the server's doing and not the controller's.
    const changes = before && after && target.subresource !== 'eviction' ? changesBetween(before, after) : [];
    const isPlayed = (change: Change) =>
      isOwnMetadata(after as KubeObject, change) ||
      applicable.some((rule) => coversChange(rule, change, after as KubeObject));
    const paths = changes.filter((change) => !isPlayed(change)).map(({ path }) => path);
    const leftover = after && leftoverOf(applicable, changes, after);
    const stray = after && applicable.map((rule) => rule.whyNotPlayed?.(after)).find(Boolean);
    if (paths.length === 0) return leftover ?? stray ?? garbageLeftBy(before, after, rules);
    const more = paths.length > NAMED_FIELDS ? ` and ${paths.length - NAMED_FIELDS} more` : '';
    return `which changes ${paths.slice(0, NAMED_FIELDS).join(', ')}${more}`;
  }

  return (call, role) => {
    serving = undefined;
    const target = parseTarget(call.method, call.url);
    if (!target) return () => ({ unmodelled: `${call.method} ${call.url.pathname}` });
    const name = objectNameOf(target, call);
    if (isDryRun(target, call) || isEventOrReview(target) || isOwnKind(target, ownDefinitions)) return () => ({});

    const what = describe(target, name, call);
    if (isOwnState(target, name)) {
      // Outside the run's namespace, an object that the controller never made may be another program's in production.
      const mayBeForeign =
        target.verb !== 'create' && !collections.some(({ namespace }) => namespace === target.namespace);
      return ({ status }) => (mayBeForeign && status === 404 ? { unmodelled: what } : {});
    }
    const collection = collections.find((one) => isAimedAt(target, one.kind) && target.namespace === one.namespace);
    const applicable = rules.filter(({ on, by = role }) => on === collection && by === role);
    // With no rule for the kind, a missing object may be one that production has and the world lacks.
    const isKnown = applicable.length > 0 || collection?.get(`${name}`);
    if (!collection || !isKnown || !allowsVerb(applicable, target)) {
      return (response) => (REFUSED_ANYWHERE.has(response.status) && !isGap(response) ? {} : { unmodelled: what });
    }

    const outcomes = new Map<string, Outcome>();
    serving = { collection, outcomes };
    return (response): Review => {
      serving = undefined;
      // A 404 for an object that exists, or for a whole collection, means that the world lacks the path or version.
      const lacksPath = response.status === 404 && (target.name === undefined || collection.get(target.name));
      if (isGap(response) || lacksPath) return { unmodelled: what };
      if (!response.ok) return {};
      const own = name === undefined ? [...outcomes.values()] : [outcomes.get(name) ?? []].flat();
      const part = own.map((outcome) => unplayedPart(applicable, target, outcome)).find(Boolean);
      return { unmodelled: part && `${what}, ${part}`, changes: changesOfUpdate(target, own[0]) };
    };
  };
}

const isGap = (response: Response) => response.headers.has(UNMODELLED_HEADER);

const allows = (rules: WriteRule[], verb: 'create' | 'delete' | 'evict') =>
  rules.some(({ verbs }) => verbs?.includes(verb));

function allowsVerb(rules: WriteRule[], { verb, subresource }: Target): boolean {
  if (subresource === 'eviction') return allows(rules, 'evict');
  if (verb === 'update' || verb === 'patch') return FIELD_SUBRESOURCES.has(subresource);
  return subresource === undefined && allows(rules, verb === 'create' ? 'create' : 'delete');
}

function changesOfUpdate({ verb }: Target, outcome: Outcome | undefined): Change[] | undefined {
  if (verb !== 'update' && verb !== 'patch') return undefined;
  if (!outcome) return [];
  return outcome.before && outcome.after && changesBetween(outcome.before, outcome.after);
}

function describe(
  { verb, group, resource, subresource, namespace }: Target,
  name: string | undefined,
  call: Call,
): string {
  const path = [group ? `${resource}.${group}` : resource, name, subresource].filter(Boolean).join('/');
  return `${isApply(call) ? 'apply' : verb} ${path}${namespace ? ` in ${namespace}` : ''}`;
}
