import { AUTO_SCALING, EC2 } from './protocol.ts';
import { Refusal } from './refusal.ts';

const REQUEST_ID = '00000000-0000-4000-8000-000000000000';

/**
 * What AWS answers where another API would answer with this HTTP status. The status on the wire can differ: Auto
 * Scaling throttles with 400 and EC2 with 503, and SDKs decide by the error code whether to retry.
 */
export function awsError(status: number, protocol = AUTO_SCALING): Response {
  return protocol.refuse(protocol === EC2 ? ec2Fault(status) : commonFault(status), REQUEST_ID);
}

function commonFault(status: number): Refusal {
  if (status === 429) return new Refusal('Throttling', 'Rate exceeded');
  if (status === 409) return new Refusal('ResourceContention', 'The resource already has a pending update.', 500);
  if (status === 503) return new Refusal('ServiceUnavailable', 'The service is unavailable for now.', status);
  if (status >= 500) return new Refusal('InternalFailure', 'The request failed for an unknown reason.', status);
  if (status === 401 || status === 403) return new Refusal('AccessDenied', 'The caller may not do this.', 403);
  return new Refusal('ValidationError', 'The request is not valid.');
}

function ec2Fault(status: number): Refusal {
  if (status === 429) return new Refusal('RequestLimitExceeded', 'Request limit exceeded.', 503);
  if (status === 409) return new Refusal('IncorrectState', 'The resource is in the wrong state for this request.');
  if (status === 503) return new Refusal('Unavailable', 'The service is unavailable for now.', status);
  if (status >= 500) return new Refusal('InternalError', 'An internal error has occurred.', status);
  if (status === 401 || status === 403) return new Refusal('UnauthorizedOperation', 'The caller may not do this.', 403);
  return new Refusal('InvalidParameterValue', 'The request is not valid.');
}
