import type { Exposure } from '../gateway/listen.ts';
import { openProxy } from '../gateway/proxy.ts';
import type { Link } from './controller.ts';
import type { Home } from './launcher.ts';

export interface Confinement {
  /** These send a program's calls to the proxy. */
  proxyVariables: Record<string, string>;
  /** These make it trust the run's authority. There are none unless the platform claims hosts. */
  trustVariables: Record<string, string>;
  close(): Promise<void>;
}

/** Where Go and OpenSSL, Node.js, Python's requests, curl and the AWS SDKs look for authorities to trust. */
const TRUST_FILES = ['SSL_CERT_FILE', 'NODE_EXTRA_CA_CERTS', 'REQUESTS_CA_BUNDLE', 'CURL_CA_BUNDLE', 'AWS_CA_BUNDLE'];

/** Opens the proxy for one program, which answers for the hosts that the platform claims and refuses every other. */
export async function confine(
  { platform: handler, hosts = [], note, clock }: Pick<Link, 'platform' | 'hosts' | 'note' | 'clock'>,
  home: Pick<Home, 'path' | 'write'>,
  exposure?: Exposure,
): Promise<Confinement> {
  const claim =
    handler && hosts.length > 0
      ? { hosts, handler, ...(await (await import('../gateway/authority.ts')).certifyHosts(hosts)) }
      : undefined;
  if (claim) await home.write('authority/ca.crt', claim.authority);
  // Nobody can tell what a request that did not arrive would have done, so the run cannot pass.
  const noteLostCall = (text: string) => note(text, { unmodelled: 'scaling' });
  const { url, close } = await openProxy({
    claim,
    exposure,
    onActivity: clock.noteTraffic,
    onRefusal: (host) => noteLostCall(`The controller tried to reach ${host}, and was refused.`),
    onFailedHandshake: (host, reason) =>
      noteLostCall(`The controller gave up on TLS with ${host} (${reason}). It must trust \${SSL_CERT_FILE}.`),
  });
  return { proxyVariables: proxyVariables(url), trustVariables: claim ? trustVariables(home.path) : {}, close };
}

/** The folder takes the place of the system's, so that a Go client that ignores the proxy trusts no real server. */
const trustVariables = (home: string) => ({
  SSL_CERT_DIR: `${home}/authority`,
  ...Object.fromEntries(TRUST_FILES.map((name) => [name, `${home}/authority/ca.crt`])),
});

function proxyVariables(url: string): Record<string, string> {
  const direct = new Set(['127.0.0.1', 'localhost', new URL(url).hostname]);
  const upper = { HTTP_PROXY: url, HTTPS_PROXY: url, ALL_PROXY: url, NO_PROXY: [...direct].join(',') };
  return Object.fromEntries(
    Object.entries(upper).flatMap(([name, value]) => [
      [name, value],
      [name.toLowerCase(), value],
    ]),
  );
}
