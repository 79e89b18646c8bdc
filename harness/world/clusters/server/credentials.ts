import { createPrivateKey, randomBytes } from 'node:crypto';
import { generate } from 'selfsigned';

export interface Credentials {
  /** Self-signed. It serves the API, and is how etcd and the API server know each other. */
  certificate: string;
  /** The bearer token of an administrator. */
  token: string;
  /** The contents of the files that the servers read, by file name. */
  files: Record<string, string>;
}

export async function createCredentials(): Promise<Credentials> {
  const { cert: certificate, private: pkcs8 } = await generate([{ name: 'commonName', value: 'scalesafe' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    // The certificate is valid from yesterday, because the clock of a container engine in a virtual machine may lag.
    notBeforeDate: new Date(Date.now() - 86_400_000),
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'keyUsage', digitalSignature: true, keyCertSign: true },
      { name: 'extKeyUsage', serverAuth: true, clientAuth: true },
      {
        name: 'subjectAltName',
        altNames: [
          { type: 2, value: 'localhost' },
          { type: 7, ip: '127.0.0.1' },
        ],
      },
    ],
  });
  // The server does not take an EC key in PKCS#8 form as its service account key.
  const key = createPrivateKey(pkcs8).export({ type: 'sec1', format: 'pem' }).toString();
  const token = randomBytes(24).toString('hex');
  const files = {
    'tls.crt': certificate,
    'tls.key': key,
    'tokens.csv': `${token},scalesafe,scalesafe,system:masters\n`,
  };
  return { certificate, token, files };
}
