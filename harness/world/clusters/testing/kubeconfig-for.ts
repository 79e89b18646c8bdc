export function kubeconfigFor({ url, certificate = '', token = 'none' }, user = {}) {
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'test',
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    clusters: [{ name: 'test', cluster: { server: url, 'certificate-authority-data': btoa(certificate) } }],
    users: [{ name: 'test', user: { token, ...user } }],
  });
}
