import { XMLParser } from 'fast-xml-parser';
import type { Environment } from '../../environment.ts';
import { requiredVariable } from '../context.ts';
import { send } from '../send.ts';

const REQUEST_ID = /<(RequestId|requestId)>[^<]*<\/\1>/;

/**
 * Returns a function that calls one action of a service that speaks AWS's Query protocol. In the result, each element
 * named `listItem` is part of an array. Callers must not change it, because a reply that repeats is parsed only once.
 */
export function connectQuery(environment: Environment, service: string, version: string, listItem: string) {
  // `jPath: false` stops the parser from building a path string for every tag, which is slow on a large group.
  const parser = new XMLParser({ parseTagValue: false, jPath: false, isArray: (tag) => tag === listItem });
  const lastReplies = new Map<string, { xml: string; result: unknown }>();
  const endpoint = requiredVariable(environment, 'AWS_ENDPOINT_URL');
  const { AWS_REGION = 'us-east-1', AWS_ACCESS_KEY_ID = 'reference' } = environment.variables;

  function post(action: string, parameters: Record<string, string>): Promise<string> {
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
  }

  return async <T>(action: string, parameters: Record<string, string>): Promise<T> => {
    const xml = (await post(action, parameters)).replace(REQUEST_ID, '');
    const last = lastReplies.get(action);
    const result = last?.xml === xml ? last.result : parser.parse(xml)[`${action}Response`];
    lastReplies.set(action, { xml, result });
    return result as T;
  };
}
