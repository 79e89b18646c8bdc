import type { RequestOptions } from 'node:https';
import { KubeConfig } from '@kubernetes/client-node';
import { UsageError } from '../../../model/usage-error.ts';
import type { Endpoint } from '../server/connect.ts';

/** The file's current context. Neither `KUBECONFIG` nor `~/.kube/config` is ever consulted. */
export async function readKubeconfig(file: string): Promise<Endpoint> {
  const config = new KubeConfig();
  const unusable = (cause: string) =>
    new UsageError(`${file}: ${cause}. Give --kubeconfig a file that kubectl can use.`);
  const credentials = async () => {
    const options: RequestOptions = {};
    await config.applyToHTTPSOptions(options);
    // The library makes a new agent each time, which would cost a handshake per request. Only a proxy needs it.
    if (!config.getCurrentCluster()?.proxyUrl) delete options.agent;
    return options;
  };
  try {
    config.loadFromFile(file);
    const url = config.getCurrentCluster()?.server;
    if (!url) throw new Error('it has no current context that names a cluster');
    if (!/^https?:\/\//.test(url) || !URL.canParse(url)) throw new Error(`its server "${url}" is not an HTTP URL`);
    await credentials();
    return { url, credentials };
  } catch (error) {
    const { code, path, message } = error as NodeJS.ErrnoException;
    // Only the first line: a parser's message goes on to quote the file, which holds secrets.
    throw unusable(code === 'ENOENT' ? `there is no file ${path}` : (message.split('\n')[0] ?? ''));
  }
}
