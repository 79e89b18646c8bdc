import { createHash } from 'node:crypto';
import { z } from 'zod';
import { regionalAction, text } from '../action.ts';
import { ACCOUNT_ID } from '../defaults.ts';

// The account has one queue, which answers to any name, so that a user's own flags work as they are.

const names = z.array(text).optional();

export const getQueueUrl = regionalAction({ QueueName: z.string().regex(/^[\w-]{1,80}$/) }, ({ QueueName }) => ({
  QueueUrl: `https://sqs.invalid/${ACCOUNT_ID}/${QueueName}`,
}));

export const receiveMessage = regionalAction(
  {
    QueueUrl: text,
    MaxNumberOfMessages: z.int().min(1).max(10).default(1),
    WaitTimeSeconds: z.int().min(0).max(20).default(0),
    VisibilityTimeout: z.int().min(0).max(43_200).default(30),
    AttributeNames: names,
    MessageAttributeNames: names,
    MessageSystemAttributeNames: names,
  },
  async ({ MaxNumberOfMessages: most, WaitTimeSeconds, VisibilityTimeout }, { queue }) => {
    const messages = await queue.receive({ most, waitMs: WaitTimeSeconds * 1000, hiddenMs: VisibilityTimeout * 1000 });
    const Messages = messages.map(({ id, body, sentAt }) => ({
      MessageId: id,
      ReceiptHandle: id,
      Body: body,
      MD5OfBody: createHash('md5').update(body).digest('hex'),
      Attributes: { SentTimestamp: `${sentAt}` },
    }));
    return { Messages };
  },
);

export const deleteMessage = regionalAction({ QueueUrl: text, ReceiptHandle: text }, ({ ReceiptHandle }, { queue }) =>
  queue.delete(ReceiptHandle),
);
