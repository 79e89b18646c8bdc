export interface Layout {
  /** Holds the files of `Credentials`. */
  secrets: string;
  data: string;
  bindAddress: string;
  apiPort: number;
  etcdPort: number;
  peerPort: number;
}

export function etcdFlags({ secrets, data, etcdPort, peerPort }: Layout): string[] {
  const mutualTls = (prefix: string) => [
    `--${prefix}cert-file=${secrets}/tls.crt`,
    `--${prefix}key-file=${secrets}/tls.key`,
    `--${prefix}trusted-ca-file=${secrets}/tls.crt`,
    `--${prefix}client-cert-auth`,
  ];
  return [
    `--data-dir=${data}`,
    `--listen-client-urls=https://127.0.0.1:${etcdPort}`,
    `--advertise-client-urls=https://127.0.0.1:${etcdPort}`,
    `--listen-peer-urls=https://127.0.0.1:${peerPort}`,
    `--initial-advertise-peer-urls=https://127.0.0.1:${peerPort}`,
    `--initial-cluster=default=https://127.0.0.1:${peerPort}`,
    ...mutualTls(''),
    ...mutualTls('peer-'),
    '--unsafe-no-fsync',
    // Even a single etcd member waits for an election before it serves, so a short timeout speeds up the start.
    '--heartbeat-interval=20',
    '--election-timeout=100',
  ];
}

export function apiServerFlags({ secrets, bindAddress, apiPort, etcdPort }: Layout): string[] {
  return [
    `--etcd-servers=https://127.0.0.1:${etcdPort}`,
    `--etcd-cafile=${secrets}/tls.crt`,
    `--etcd-certfile=${secrets}/tls.crt`,
    `--etcd-keyfile=${secrets}/tls.key`,
    `--bind-address=${bindAddress}`,
    `--secure-port=${apiPort}`,
    `--tls-cert-file=${secrets}/tls.crt`,
    `--tls-private-key-file=${secrets}/tls.key`,
    `--token-auth-file=${secrets}/tokens.csv`,
    '--anonymous-auth=false',
    // The only user is an administrator, and setting up RBAC's roles is a large part of start-up.
    '--authorization-mode=AlwaysAllow',
    '--service-account-issuer=https://kubernetes.default.svc',
    `--service-account-key-file=${secrets}/tls.key`,
    `--service-account-signing-key-file=${secrets}/tls.key`,
    '--service-cluster-ip-range=10.0.0.0/24',
    // Left to itself the server looks for a default route, and refuses to advertise loopback.
    '--advertise-address=127.0.0.1',
    '--endpoint-reconciler-type=none',
    // Both plugins rely on a controller-manager, to create service accounts and to lift taints, and none runs here.
    '--disable-admission-plugins=ServiceAccount,TaintNodesByCondition',
    // Throttling and stale reads are faults for a contract to inject, not for the server to add by chance.
    '--enable-priority-and-fairness=false',
    '--max-requests-inflight=0',
    '--max-mutating-requests-inflight=0',
    '--watch-cache=false',
    '--profiling=false',
  ];
}

/** Trades some memory for less time in Go's garbage collector. */
export const SERVER_ENV = { GOGC: '400' };
