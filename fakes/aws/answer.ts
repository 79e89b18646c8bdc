import type { ReadRequest } from '../buffered.ts';
import { UNMODELLED_HEADER } from '../unmodelled.ts';
import type { Account } from './account.ts';
import type { Action } from './action.ts';
import { AUTO_SCALING_ACTIONS } from './auto-scaling/actions.ts';
import { decodeQuery } from './decode-query.ts';
import { EC2_ACTIONS } from './ec2/actions.ts';
import { IAM_ACTIONS } from './iam/instance-profiles.ts';
import { JSON_ACTIONS } from './json/actions.ts';
import { type AwsRequest, decodeJson } from './json/decode-json.ts';
import { AUTO_SCALING, EC2, IAM, JSON_PROTOCOL, type Protocol } from './protocol.ts';
import { NoRegion, Refusal, Unmodelled } from './refusal.ts';

const ACTIONS = new Map<Protocol, ReadonlyMap<string, Action>>([
  [AUTO_SCALING, AUTO_SCALING_ACTIONS],
  [EC2, EC2_ACTIONS],
  [IAM, IAM_ACTIONS],
  [JSON_PROTOCOL, JSON_ACTIONS],
]);

/** All services share one endpoint. The API version tells them apart, since some action names belong to several. */
export function decodeRequest(request: AwsRequest) {
  const json = decodeJson(request);
  if (json) return { ...json, protocol: JSON_PROTOCOL };
  const query = decodeQuery(request.body);
  return { ...query, protocol: [EC2, IAM].find(({ version }) => version === query.version) ?? AUTO_SCALING };
}

export async function answer(request: ReadRequest, account: Account, requestId: string): Promise<Response> {
  const { method, url, headers, bytes } = request;
  const body = new TextDecoder().decode(bytes);
  const { action, version, parameters, protocol } = decodeRequest({ method, url, headers, body });

  function unmodelled(code: string, call: string) {
    const response = protocol.refuse(new Refusal(code, `This fake of AWS does not model ${call}.`), requestId);
    // The name is neither cut nor garbled, because a secret inside it could then no longer be found and replaced.
    const name = call.length > 200 ? 'a call with a very long name' : call;
    response.headers.set(
      UNMODELLED_HEADER,
      name.replace(/[^ -~]+/g, (text) => Buffer.from(text).toString('hex').replace(/../g, '%$&')),
    );
    return response;
  }

  if (!action) return unmodelled('MissingAction', `${method} ${url.pathname}`);
  if (version !== protocol.version) return unmodelled('InvalidAction', `${action} of version ${version ?? '(none)'}`);
  const run = ACTIONS.get(protocol)?.get(action);
  if (!run) return unmodelled('InvalidAction', action);
  try {
    return protocol.reply(action, await run(parameters, account, protocol), requestId);
  } catch (error) {
    if (error instanceof NoRegion) return unmodelled('InvalidAction', action);
    if (error instanceof Unmodelled) return unmodelled(protocol.invalidCode, `${action} with ${error.message}`);
    if (error instanceof Refusal) return protocol.refuse(error, requestId);
    throw error;
  }
}
