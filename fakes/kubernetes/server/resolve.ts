import type { Target } from '../target.ts';
import { realServerHas } from './kinds/unserved.ts';
import type { Operation } from './operation.ts';
import { apiVersionOf, subresourcesOf } from './resource-type.ts';
import { findType, type State } from './state.ts';
import { invalid, methodNotAllowed, noSuchPath, notFound, qualified, unmodelled, unsupportedValue } from './status.ts';

/** Finds the resource that a request is for, or throws what a real server answers when there is none. */
export function resolve(state: State, target: Target, query: URLSearchParams): Operation {
  const { verb, group, version, resource, namespace, name = '', subresource } = target;
  const type = findType(state, group, version, resource);
  if (!type || (subresource && !subresourcesOf(type).includes(subresource))) {
    if (type?.custom) throw notFound(type, name);
    const part = type ? `/${subresource?.split('/')[0]}` : '';
    if (!realServerHas(apiVersionOf(group, version), resource + part)) throw noSuchPath();
    throw unmodelled(`${verb} ${qualified(resource, group)}${part}`, noSuchPath());
  }
  if (namespace ? !type.namespaced : type.namespaced && name) throw noSuchPath();
  if (type.namespaced && !namespace && verb !== 'list' && verb !== 'watch') throw methodNotAllowed();

  const dryRun = query.getAll('dryRun');
  if (dryRun.some((value) => value !== 'All')) {
    throw invalid({ group: 'meta.k8s.io', kind: 'Options' }, '', [unsupportedValue('dryRun', dryRun, ['All'])]);
  }
  return { state, verb, type, namespace, name, subresource, query, dryRun: dryRun.length > 0 };
}
