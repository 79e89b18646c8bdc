import type { ApiCall, ApiServer, KubeObject } from '../../../fakes/kubernetes/api.ts';

/** Makes a call that has to succeed, or to end in one of the `tolerated` statuses. */
export async function must<T = KubeObject>(
  api: Pick<ApiServer, 'call'>,
  call: ApiCall,
  tolerated: readonly number[] = [],
): Promise<T> {
  const { status, body } = await api.call(call);
  if (status < 300 || tolerated.includes(status)) return body as T;
  const message = (body as { message?: string } | undefined)?.message ?? String(body);
  throw new Error(`The cluster answered ${call.method} ${call.path} with ${status}: ${message}`, { cause: body });
}
