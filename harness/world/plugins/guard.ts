import { isUtf8 } from 'node:buffer';
import type { z } from 'zod';
import { type Answer, asFetch, BufferedResponse } from '../../../fakes/buffered.ts';
import { http } from '../../../fakes/msw/index.ts';
import type { Call } from '../gateway/call.ts';
import type { BuiltInApi } from '../platforms/built-in-cloud.ts';
import type { CloudApi, CloudPlatform } from '../platforms/cloud-api.ts';
import { inFleetTerms, instancesIn, refuseUnknown } from '../platforms/cloud-platform.ts';
import { firstReply } from '../platforms/first-reply.ts';
import { type Audit, openAudit } from './audit.ts';
import type { Plugin } from './read-plugin.ts';
import { outsidePlugin } from './running-plugin.ts';
import * as shapes from './shapes.ts';
import { watchPages } from './watch-pages.ts';
import { watchedCloud } from './watched-cloud.ts';

type Context = Parameters<CloudPlatform['serve']>[0];

/**
 * Wraps a plugin's API for one run, and checks all that the plugin returns and does. A violation goes to `onViolation`.
 * It is not thrown, because the plugin could catch it, or could be running in a timer of its own where nothing would.
 */
export function guard(
  { definition, supervisor }: Plugin,
  context: Context,
  onViolation: (error: Error) => void,
  singlesOutMachines = true,
): CloudApi & Pick<BuiltInApi, 'page' | 'answer'> {
  let current: { doing: string; audit: Audit } | undefined;
  let violation: Error | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function report(doing: string, problem: string | undefined): boolean {
    if (problem !== undefined && !violation) {
      violation = supervisor.blame(doing, new Error(problem));
      onViolation(violation);
    }
    return problem === undefined;
  }

  /** Calls the plugin for something other than a request. A handler may be waiting meanwhile, and is not audited for it. */
  function outsideRequest<T>(doing: string, work: () => T): T {
    const interrupted = current;
    current = undefined;
    try {
      return supervisor.call(doing, work);
    } finally {
      current = interrupted;
    }
  }

  const ask = <T>(doing: string, schema: z.ZodType<T>, work: () => unknown) =>
    outsideRequest(doing, () => shapes.validated(schema, work(), 'what it returned'));

  const cloud = watchedCloud(outsidePlugin(context.cloud), {
    admit(effect, needs) {
      if (!current) {
        const problem = `only a handler may change ${effect.machine ?? effect.pool}, and only before it replies.`;
        return effect.name === 'pool.read' || report('no request was being answered', problem);
      }
      const undeclared = needs && !definition.features.includes(needs);
      const problem = undeclared ? `a platform that can do this has the feature ${needs}. Declare it.` : undefined;
      return report(current.doing, current.audit.admit(effect) ?? problem);
    },
    notify: (listener) => outsideRequest('handling a change of the cloud', listener),
  });

  const { random, options } = context;
  const clock = { now: () => context.clock.now() };
  supervisor.output.hold();
  const api = ask('starting', shapes.apiSchema, () => definition.serve({ cloud, clock, random, options }));
  supervisor.output.hide(api.secrets ?? []);
  supervisor.output.release();
  const name = (call: Call) =>
    ask(`naming ${call.method} ${call.url.pathname}`, shapes.namingSchema, () => api.name(call));

  const { page } = api;
  const pages =
    page &&
    watchPages(context.cloud, (size) => {
      const restore = ask('shortening pages', shapes.aFunction<() => void>(), () => page(size));
      return () => outsideRequest('restoring pages', restore);
    });

  const refuse = (status: number, call: Call) =>
    ask(`refusing with ${status}`, shapes.refusalSchema, () => api.refuse(status, call));

  async function audited(call: Call, bytes: Uint8Array | undefined): Promise<Response | undefined> {
    const { method, headers } = call;
    const url = call.url.href;
    const naming = name(call);
    const doing = `answering ${method} ${call.url.pathname}`;
    const named = inFleetTerms(naming, context.cloud);
    const audit = openAudit(named, instancesIn(naming), context.cloud, singlesOutMachines);
    const respond = () =>
      supervisor.callAsync(doing, async () =>
        buffered(await firstReply(api.handlers, () => new Request(url, { method, headers, body: bytes }))),
      );
    current = { doing, audit };
    try {
      const reply = await respond();
      if (reply?.ok && named.names.includes('read')) {
        await pages?.check(naming.summary ?? `${method} ${call.url.pathname}`, reply, respond);
      }
      report(doing, audit.close(reply));
      if (violation) throw violation;
      return reply;
    } finally {
      current = undefined;
    }
  }

  // Requests are answered one at a time, so that each change to the cloud is known to belong to one request.
  const answer: Answer = async ({ method, url, headers, bytes }) => {
    const body = bytes ? Buffer.from(bytes).toString() : '';
    const call = { method, url: new URL(url), headers: new Headers(headers), body };
    const reply = queue.then(() => audited(call, bytes));
    queue = reply.catch(() => {});
    return (await reply) ?? refuseUnknown({ name, refuse }, call);
  };

  return {
    ...api,
    name,
    answer,
    handlers: [http.all('*', ({ request }) => asFetch(answer)(request))],
    identify: (instance) =>
      ask(`identifying ${instance.name}`, shapes.identitySchema, () => api.identify({ ...instance })),
    variables: (url, groups) =>
      ask('giving its variables', shapes.variablesSchema, () => api.variables(url, structuredClone(groups))),
    refuse,
    page: pages?.page,
  };
}

/** Reads the whole body now, so that a body that never ends is blamed on the plugin and not on the controller. */
async function buffered(reply: unknown): Promise<Response | undefined> {
  if (reply === undefined) return undefined;
  const response = shapes.validated(shapes.replySchema, reply, 'its reply');
  const bytes = response.body && Buffer.from(await response.arrayBuffer());
  return bytes && isUtf8(bytes) ? new BufferedResponse(bytes.toString(), response) : new Response(bytes, response);
}
