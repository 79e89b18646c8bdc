import { AutoScaling } from '@aws-sdk/client-auto-scaling';
import { XMLParser } from 'fast-xml-parser';
import { getResponse } from 'msw';
import { setUpCloud } from '../../cloud/testing/set-up-cloud.ts';
import { createAws } from '../create-aws.ts';

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

const ENDPOINT = 'http://aws.test/';

/** The real SDK, with `respond` in place of a socket. */
export function sdkClient(respond) {
  async function handle({ method, headers, body }) {
    const response = await respond(new Request(ENDPOINT, { method, headers, body }));
    const bytes = new Uint8Array(await response.arrayBuffer());
    return { response: { statusCode: response.status, headers: Object.fromEntries(response.headers), body: bytes } };
  }
  return new AutoScaling({
    region: 'us-east-1',
    endpoint: ENDPOINT,
    defaultsMode: 'standard',
    credentials: { accessKeyId: 'dummy', secretAccessKey: 'dummy' },
    maxAttempts: 1,
    requestHandler: { handle },
  });
}

export function setUpAws({ seed = 1, traits = {}, extend = (_world) => ({}), ...options } = {}) {
  const world = setUpCloud(seed, traits);
  const aws = createAws({ ...world, ...options, ...extend(world) });
  const respond = (request) => getResponse(aws.handlers, request);
  const post = (form) => respond(new Request(ENDPOINT, { method: 'POST', body: new URLSearchParams(form) }));
  async function ec2(Action, parameters = {}) {
    const response = await post({ Action, Version: '2016-11-15', ...parameters });
    const document = new XMLParser({ isArray: (name) => name === 'item' }).parse(await response.text());
    return document[`${Action}Response`] ?? document.Response.Errors.Error;
  }
  return { ...world, aws, sdk: sdkClient(respond), respond, post, ec2 };
}
