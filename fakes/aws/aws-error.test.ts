import { expect, it } from 'vitest';
import { awsError } from './aws-error.ts';
import { EC2 } from './protocol.ts';
import { sdkClient } from './testing/set-up-aws.ts';

it.each([
  [400, 400, 'ValidationError'],
  [403, 403, 'AccessDenied'],
  [409, 500, 'ResourceContentionFault'],
  [429, 400, 'Throttling'],
  [500, 500, 'InternalFailure'],
  [503, 503, 'ServiceUnavailable'],
  [504, 504, 'InternalFailure'],
])('makes the SDK see a %i as %i %s', async (status, httpStatusCode, name) => {
  const sdk = sdkClient(() => awsError(status));
  await expect(sdk.describeTags({})).rejects.toMatchObject({ name, $metadata: { httpStatusCode } });
});

it.each([
  [400, 400, 'InvalidParameterValue'],
  [403, 403, 'UnauthorizedOperation'],
  [409, 400, 'IncorrectState'],
  [429, 503, 'RequestLimitExceeded'],
  [500, 500, 'InternalError'],
  [503, 503, 'Unavailable'],
])('gives EC2 a %i as %i %s, in its own envelope', async (status, onTheWire, code) => {
  const response = awsError(status, EC2);
  expect(response.status).toBe(onTheWire);
  expect(await response.text()).toMatch(new RegExp(`^<Response><Errors><Error><Code>${code}</Code>.*<RequestID>`));
});
