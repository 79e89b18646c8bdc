/** Rancher takes an API token as a bearer token, or as the `name:secret` pair of basic authentication. */
export function authenticates(request: Pick<Request, 'headers'>, token: string): boolean {
  const [, scheme = '', value = ''] = /^(\S+) +(.*)$/.exec(request.headers.get('authorization') ?? '') ?? [];
  if (scheme.toLowerCase() === 'basic') return Buffer.from(value, 'base64').toString() === token;
  return scheme.toLowerCase() === 'bearer' && value === token;
}

export function mustAuthenticate(): Response {
  const error = { type: 'error', status: '401', message: 'Unauthorized 401: must authenticate' };
  return Response.json(error, { status: 401 });
}
