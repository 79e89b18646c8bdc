import type { KubeObject } from '../api.ts';
import { formatLabelSelector } from '../selectors.ts';
import { decode } from './decode.ts';
import { checkPreconditions } from './delete.ts';
import { numberAt, share, textAt, valueAt, withValue } from './json.ts';
import { selectorAt } from './kinds/workload.ts';
import { type Operation, read } from './operation.ts';
import type { ScalePaths } from './resource-type.ts';
import { badRequest, Failure, invalid, invalidValue } from './status.ts';
import { update } from './update.ts';

const SCALE = { apiVersion: 'autoscaling/v1', kind: 'Scale' };
/** A placeholder for an object without a replica count. If it is still there after a patch, the patch gave no count. */
const UNSET = -(2 ** 31);

export function readScale(operation: Operation, paths: ScalePaths): KubeObject {
  const object = read(operation);
  if (numberAt(object, paths.spec) !== undefined) return scaleOf(object, paths);
  const message = `the spec replicas field ".${paths.spec}" does not exist`;
  throw new Failure(500, 'InternalError', `Internal error occurred: ${message}`, { causes: [{ message }] });
}

/** `edit` turns the present Scale into the wanted one. */
export function writeScale(operation: Operation, paths: ScalePaths, edit: (scale: KubeObject) => unknown): KubeObject {
  const current = read(operation);
  const scale = decode(
    operation,
    edit(withValue(scaleOf(current, paths), 'spec.replicas', numberAt(current, paths.spec) ?? UNSET)),
    SCALE,
  );
  // A Go client omits `replicas` when it is zero.
  const replicas = valueAt(scale, 'spec.replicas') ?? 0;
  if (typeof replicas !== 'number' || !Number.isInteger(replicas)) throw badRequest('spec.replicas must be an integer');
  if (replicas === UNSET) throw badRequest(`the spec replicas field ".${paths.spec}" cannot be empty`);
  checkPreconditions(operation, current, { uid: scale.metadata.uid });
  if (replicas < 0 && !operation.type.custom) {
    const cause = invalidValue('spec.replicas', replicas, 'must be greater than or equal to 0');
    throw invalid({ group: 'autoscaling', kind: 'Scale' }, operation.name, [cause]);
  }
  const wanted = withValue(current, 'metadata.resourceVersion', scale.metadata.resourceVersion);
  return scaleOf(update(operation, current, withValue(wanted, paths.spec, replicas)), paths);
}

function scaleOf(object: KubeObject, paths: ScalePaths): KubeObject {
  const { name, namespace, uid, resourceVersion, creationTimestamp } = object.metadata;
  const selector =
    paths.selector && (textAt(object, paths.selector) || formatLabelSelector(selectorAt(object, paths.selector) ?? {}));
  return share(undefined, {
    ...SCALE,
    metadata: { name, namespace, uid, resourceVersion, creationTimestamp },
    spec: { replicas: numberAt(object, paths.spec) || undefined },
    status: { replicas: numberAt(object, paths.status) ?? 0, selector: selector || undefined },
  });
}
