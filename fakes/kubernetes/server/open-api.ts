import type { ResourceType } from './resource-type.ts';
import { noSuchPath } from './status.ts';

const rootOf = ({ group, apiVersion }: ResourceType) => `${group ? 'apis' : 'api'}/${apiVersion}`;

/** Holds no schemas. It has only what kubectl looks for before it agrees to apply a file: the `fieldValidation` query. */
export function openApi(types: ResourceType[], root: string): unknown {
  if (root === '') {
    const roots = types.map(rootOf).map((path) => [path, { serverRelativeURL: `/openapi/v3/${path}` }]);
    return { paths: Object.fromEntries(roots) };
  }
  const paths = types
    .filter((type) => rootOf(type) === root)
    .map(({ group, version, kind, resource, namespaced }) => {
      const patch = {
        'x-kubernetes-group-version-kind': { group, version, kind },
        parameters: [{ name: 'fieldValidation', in: 'query' }],
        requestBody: { content: { 'application/merge-patch+json': {} } },
      };
      return [`/${root}/${namespaced ? 'namespaces/{namespace}/' : ''}${resource}/{name}`, { patch }];
    });
  if (paths.length === 0) throw noSuchPath();
  return { openapi: '3.0.0', info: { title: 'scalesafe', version: 'v1' }, paths: Object.fromEntries(paths) };
}
