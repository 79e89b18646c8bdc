import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import type { Environment } from './environment.ts';

interface Kubeconfig {
  'current-context'?: string;
  contexts?: { name: string; context?: { cluster?: string; user?: string } }[];
  clusters?: { name: string; cluster?: { server?: string } }[];
  users?: { name: string; user?: { token?: string } }[];
}

/** There is no fallback to ~/.kube/config: this program has defects on purpose, and must not find a real cluster. */
function readCluster(path: string | undefined): Environment['cluster'] {
  if (!path) throw new Error('KUBECONFIG is not set; point it at the kubeconfig of a test cluster');
  const config: Kubeconfig = parse(readFileSync(path, 'utf8')) ?? {};
  const context = config.contexts?.find(({ name }) => name === config['current-context'])?.context;
  const server = config.clusters?.find(({ name }) => name === context?.cluster)?.cluster?.server;
  if (!server) throw new Error(`${path}: current-context does not lead to a cluster with a server`);
  return { server, token: config.users?.find(({ name }) => name === context?.user)?.user?.token };
}

/** The one place where the reference meets the real clock and network. */
export function processEnvironment(intervalMs: number): Environment {
  return {
    fetch: ({ url, connection, ...init }) => fetch(url, { ...init, signal: connection?.signal }),
    clock: {
      now: () => Date.now(),
      after(ms, callback) {
        const timer = setTimeout(callback, ms);
        return () => clearTimeout(timer);
      },
    },
    log: (line) => void process.stderr.write(`${line}\n`),
    cluster: readCluster(process.env.KUBECONFIG),
    variables: process.env,
    intervalMs,
  };
}
