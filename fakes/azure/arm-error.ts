import { HttpResponse } from '../msw/index.ts';

const CODES: Record<number, string> = {
  400: 'InvalidParameter',
  401: 'InvalidAuthenticationToken',
  403: 'AuthorizationFailed',
  404: 'ResourceNotFound',
  409: 'Conflict',
  412: 'PreconditionFailed',
  429: 'TooManyRequests',
  503: 'ServiceUnavailable',
  504: 'GatewayTimeout',
};

/** An error reply of Azure Resource Manager. */
export function armError(status: number, message = 'The request failed.'): Response {
  const code = CODES[status] ?? (status < 500 ? 'BadRequest' : 'InternalServerError');
  return HttpResponse.json({ error: { code, message } }, { status });
}
