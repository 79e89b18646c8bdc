import { randomBytes } from 'node:crypto';
import { isIP } from 'node:net';
import { generate } from 'selfsigned';

/** A certificate for some hosts, its key, and the certificate of the authority that signed it, all as PEM. */
export interface HostCredentials {
  authority: string;
  cert: string;
  key: string;
}

const DAY_MS = 86_400_000;
/** RFC 5280 gives this date to a certificate that never expires. Fast-forward may take a controller years ahead. */
const NEVER = new Date('9999-12-31T23:59:59Z');

/** Makes a new authority, and has it sign one certificate. Its key is then dropped, so that it can sign nothing else. */
export async function certifyHosts(hosts: readonly string[]): Promise<HostCredentials> {
  // They are valid from yesterday, because the clock of a container engine in a virtual machine may lag.
  const notBeforeDate = new Date(Date.now() - DAY_MS);
  const common = { keyType: 'ec', algorithm: 'sha256', notBeforeDate, notAfterDate: NEVER } as const;
  const authority = await generate([{ name: 'commonName', value: `scalesafe run ${randomBytes(4).toString('hex')}` }], {
    ...common,
    extensions: [
      { name: 'basicConstraints', cA: true, pathLenConstraint: 0, critical: true },
      { name: 'keyUsage', keyCertSign: true, critical: true },
    ],
  });
  const altNames = hosts.map((host) =>
    isIP(host) ? { type: 7 as const, ip: host } : { type: 2 as const, value: host },
  );
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'scalesafe' }], {
    ...common,
    ca: { cert: authority.cert, key: authority.private },
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'keyUsage', digitalSignature: true, critical: true },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames },
    ],
  });
  return { authority: authority.cert, cert, key };
}
