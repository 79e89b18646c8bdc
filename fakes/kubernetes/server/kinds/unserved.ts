/** What kube-apiserver 1.34 serves by default and this server does not. Asking for anything else is a plain 404. */
const UNSERVED: Record<string, readonly string[] | 'all'> = {
  v1: [
    'bindings',
    'componentstatuses',
    'limitranges',
    'podtemplates',
    'resourcequotas',
    'nodes/proxy',
    ...['attach', 'ephemeralcontainers', 'exec', 'log', 'portforward', 'proxy', 'resize'].map((part) => `pods/${part}`),
    'replicationcontrollers/scale',
    'serviceaccounts/token',
    'services/proxy',
  ],
  'apps/v1': ['controllerrevisions'],
  'admissionregistration.k8s.io/v1': 'all',
  'apiregistration.k8s.io/v1': 'all',
  'authentication.k8s.io/v1': 'all',
  'authorization.k8s.io/v1': 'all',
  'autoscaling/v1': 'all',
  'autoscaling/v2': 'all',
  'certificates.k8s.io/v1': 'all',
  'discovery.k8s.io/v1': 'all',
  'events.k8s.io/v1': 'all',
  'flowcontrol.apiserver.k8s.io/v1': 'all',
  'networking.k8s.io/v1': 'all',
  'node.k8s.io/v1': 'all',
  'rbac.authorization.k8s.io/v1': 'all',
};

/** `resource` may name a subresource after a slash. Without it, the question is about the group's version. */
export function realServerHas(apiVersion: string, resource = ''): boolean {
  const unserved = Object.hasOwn(UNSERVED, apiVersion) ? UNSERVED[apiVersion] : undefined;
  return unserved === 'all' || (unserved?.includes(resource) ?? false);
}
