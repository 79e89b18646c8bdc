import type { Query } from '../decode-query.ts';

export interface AwsRequest {
  method: string;
  url: URL;
  headers: Headers;
  body: string;
}

/** Reads a request to a service that speaks JSON. It returns nothing for any other. */
export function decodeJson({ method, url, headers, body }: AwsRequest): Query | undefined {
  const name = method === 'GET' ? /^\/clusters\/([^/]+)$/.exec(url.pathname)?.[1] : undefined;
  if (name) return { action: 'DescribeCluster', parameters: { name } };
  const action = headers.get('x-amz-target');
  if (!action) return undefined;
  try {
    return { action, parameters: JSON.parse(body) };
  } catch {
    return { action, parameters: {} };
  }
}
