import type { Source } from './read-yaml.ts';

const AWS_LISTS = ['AutoScalingGroups', 'Activities', 'Records', 'Events'];

/** Points to `import` if a document comes from Kubernetes or AWS, where a list of its wrong keys would not help. */
export function refuseForeign(source: Source): void {
  const data: Record<string, unknown> = Object(source.data);
  const isKubernetes =
    /^(v1|apps\/v1|policy\/v1|[\w-]+(\.[\w-]+)+\/v\w+)$/.test(`${data.apiVersion}`) &&
    ('metadata' in data || 'items' in data);
  if (!isKubernetes && !AWS_LISTS.some((key) => Array.isArray(data[key]))) return;
  const what = isKubernetes ? 'a Kubernetes manifest' : 'an export from AWS';
  const message = `this is ${what}, not a scalesafe file. Convert it: scalesafe import ${source.file} --out imported`;
  throw source.error([{ path: [], message }]);
}
