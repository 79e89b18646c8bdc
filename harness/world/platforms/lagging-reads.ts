import type { Cloud } from '../../../fakes/cloud/cloud.ts';
import { followWithDelay } from '../../../fakes/cloud/delayed-view.ts';
import type { PlatformTasks } from '../../../fakes/platform-tasks.ts';
import type { BuiltInApi } from './built-in-cloud.ts';
import type { LaggingReads } from './platform.ts';

/** Gives a cloud's API the ability to answer reads with the state of some time ago. */
export function laggingReads(
  cloud: Cloud,
  platformTasks: PlatformTasks,
  readFrom: NonNullable<BuiltInApi['readFrom']>,
): (ms: number) => LaggingReads {
  let begun = 0;
  return (ms) => {
    const { view, stop } = followWithDelay(cloud, platformTasks, `cloud/lag/${++begun}`, ms);
    return { answer: answerFromOldView(readFrom, view, cloud), end: stop };
  };
}

export function answerFromOldView<View>(
  readFrom: (view: View, request: Request) => Promise<Response>,
  oldView: View,
  truth: View,
): LaggingReads['answer'] {
  return async ({ url, method, headers, body }) => {
    const request = () => new Request(url, { method, headers, body: body || undefined });
    const [old, fresh] = await Promise.all([readFrom(oldView, request()), readFrom(truth, request())]);
    const text = await old.text();
    return text === (await fresh.text()) ? undefined : new Response(text, old);
  };
}
