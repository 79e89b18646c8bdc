import type { Environment } from '../../environment.ts';
import { requiredVariable } from '../context.ts';
import { send } from '../send.ts';

/** Returns a function that calls one action of a service that speaks AWS's Query protocol, and gives the reply's XML. */
export function connectQuery(environment: Environment, service: string, version: string) {
  const endpoint = requiredVariable(environment, 'AWS_ENDPOINT_URL');
  const { AWS_REGION = 'us-east-1', AWS_ACCESS_KEY_ID = 'reference' } = environment.variables;

  return (action: string, parameters: Record<string, string>): Promise<string> => {
    // Shaped like SigV4 because the scope names the service, but not signed: real AWS would refuse it.
    const day = new Date(environment.clock.now()).toISOString().slice(0, 10).replaceAll('-', '');
    const credential = `${AWS_ACCESS_KEY_ID}/${day}/${AWS_REGION}/${service}/aws4_request`;
    return send(environment, endpoint, {
      method: 'POST',
      headers: {
        authorization: `AWS4-HMAC-SHA256 Credential=${credential}, SignedHeaders=host, Signature=unsigned`,
        'content-type': 'application/x-www-form-urlencoded; charset=utf-8',
      },
      body: new URLSearchParams({ Action: action, Version: version, ...parameters }).toString(),
    });
  };
}
