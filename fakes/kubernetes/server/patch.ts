import jsonPatch, { type Operation as Step } from 'fast-json-patch';
import type { KubeObject } from '../api.ts';
import { mergePatch } from '../merge-patch.ts';
import { isRecord, share } from './json.ts';
import type { ResourceType } from './resource-type.ts';
import { badRequest, Failure, unmodelled, unsupportedMediaType } from './status.ts';
import { strategicMerge } from './strategic-merge.ts';

const JSON_PATCH = 'application/json-patch+json';
const MERGE_PATCH = 'application/merge-patch+json';
const STRATEGIC_PATCH = 'application/strategic-merge-patch+json';

type Patcher = (object: KubeObject, patch: unknown) => unknown;

/**
 * Returns the function that applies a patch of this media type. It is chosen before the object is read, because the
 * real server answers 415 before 404.
 */
export function patcherFor(type: ResourceType, mediaType: string): Patcher {
  if (mediaType === JSON_PATCH) return (object, patch) => applySteps(object, share(undefined, patch));
  if (mediaType === MERGE_PATCH) return (object, patch) => mergePatch(object, document(patch));
  if (mediaType === STRATEGIC_PATCH && !type.custom) return (object, patch) => strategicMerge(object, document(patch));
  const accepted = [JSON_PATCH, MERGE_PATCH, ...(type.custom ? [] : [STRATEGIC_PATCH])].join(', ');
  const failure = unsupportedMediaType(
    `the body of the request was in an unknown format - accepted media types include: ${accepted}`,
  );
  throw mediaType.startsWith('application/apply-patch')
    ? unmodelled(`server-side apply of ${type.resource}`, failure)
    : failure;
}

function document(patch: unknown) {
  if (!isRecord(patch)) throw badRequest('error decoding patch: it is not a JSON object');
  return share(undefined, patch);
}

function applySteps(object: KubeObject, steps: unknown): unknown {
  if (!Array.isArray(steps) || !steps.every(isRecord))
    throw badRequest('error decoding patch: it is not a list of operations');
  try {
    return (steps as unknown as Step[]).reduce(applyStep, structuredClone(object));
  } catch (error) {
    const [why] = String(error instanceof Error ? error.message : error).split('\n');
    throw new Failure(422, 'Invalid', `the server rejected our request due to an error in our request: ${why}`, {});
  }
}

/** Against RFC 6902, the real server lets `replace` add a key that is missing. */
function applyStep(draft: KubeObject, step: Step): KubeObject {
  const adds = step.op === 'replace' && isRecord(jsonPatch.getValueByPointer(draft, step.path.replace(/\/[^/]*$/, '')));
  return jsonPatch.applyOperation(draft, adds ? { ...step, op: 'add' } : step, true).newDocument;
}
