import { UNMODELLED_HEADER } from '../unmodelled.ts';
import type { Account } from './account.ts';
import { AUTO_SCALING_ACTIONS } from './auto-scaling/actions.ts';
import { decodeQuery } from './decode-query.ts';
import { EC2_ACTIONS } from './ec2/actions.ts';
import { AUTO_SCALING, EC2 } from './protocol.ts';
import { Refusal, Unmodelled } from './refusal.ts';

/** Both services share one endpoint. The API version tells them apart, since some action names belong to both. */
export async function answer(request: Request, account: Account, requestId: string): Promise<Response> {
  const { action, version, parameters } = decodeQuery(await request.text());
  const [protocol, actions] = version === EC2.version ? [EC2, EC2_ACTIONS] : [AUTO_SCALING, AUTO_SCALING_ACTIONS];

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

  if (!action) return unmodelled('MissingAction', `${request.method} ${new URL(request.url).pathname}`);
  if (version !== protocol.version) return unmodelled('InvalidAction', `${action} of version ${version ?? '(none)'}`);
  const run = actions.get(action);
  if (!run) return unmodelled('InvalidAction', action);
  try {
    return protocol.reply(action, run(parameters, account, protocol), requestId);
  } catch (error) {
    if (error instanceof Unmodelled) return unmodelled(protocol.invalidCode, `${action} with ${error.message}`);
    if (error instanceof Refusal) return protocol.refuse(error, requestId);
    throw error;
  }
}
