import { type Random, randomUuid } from '../../random.ts';
import { type Clock, timestamp } from '../../time/clock.ts';
import { ACCOUNT_ID, REGION } from '../defaults.ts';
import type { StandaloneInstances } from './instances.ts';

export interface Message {
  id: string;
  body: string;
  sentAt: number;
}

export type InterruptionQueue = ReturnType<typeof createInterruptionQueue>;

/** The queue to which the operator has EventBridge send a notice whenever an instance changes its state. */
export function createInterruptionQueue(instances: StandaloneInstances, clock: Clock, random: Random) {
  const messages = new Map<string, Message & { visibleAt: number }>();
  const waiting = new Set<() => void>();
  const visible = () => [...messages.values()].filter(({ visibleAt }) => visibleAt <= clock.now());

  instances.subscribe(({ id: instance, state }, previous) => {
    // The starting instances came up long before the run.
    if (state === (previous?.state ?? 'running')) return;
    const [id, sentAt] = [randomUuid(random), clock.now()];
    const body = JSON.stringify({
      version: '0',
      id,
      'detail-type': 'EC2 Instance State-change Notification',
      source: 'aws.ec2',
      account: ACCOUNT_ID,
      time: timestamp(sentAt),
      region: REGION,
      resources: [`arn:aws:ec2:${REGION}:${ACCOUNT_ID}:instance/${instance}`],
      detail: { 'instance-id': instance, state },
    });
    messages.set(id, { id, body, sentAt, visibleAt: sentAt });
    for (const wake of [...waiting]) wake();
  });

  const nextMessageOrAfter = (ms: number) =>
    new Promise<void>((resolve) => {
      const cancel = clock.after(ms, wake);
      waiting.add(wake);
      function wake() {
        cancel();
        waiting.delete(wake);
        resolve();
      }
    });

  return {
    /** Waits up to `waitMs` for a message. Those that it returns come again after `hiddenMs`, unless they are deleted. */
    async receive({ most, waitMs, hiddenMs }: { most: number; waitMs: number; hiddenMs: number }): Promise<Message[]> {
      if (waitMs > 0 && visible().length === 0) await nextMessageOrAfter(waitMs);
      const received = visible().slice(0, most);
      for (const message of received) message.visibleAt = clock.now() + hiddenMs;
      return received;
    },
    delete: (id: string) => void messages.delete(id),
  };
}
