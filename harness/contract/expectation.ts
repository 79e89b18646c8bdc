import { z } from 'zod';
import { EVENT_TYPES } from '../model/event.ts';
import { exactlyOne, expression, oneOrMore, sentence, size } from './terms.ts';

const on = oneOrMore(z.enum(EVENT_TYPES));

const selection = z.strictObject({
  on: on.describe('The type of event.'),
  where: expression.optional().describe('Only those for which this holds, just before the event.'),
});

const count = selection
  .extend({
    per: expression.optional().describe('Counts each value of this apart.'),
    atLeast: size.optional(),
    atMost: size.optional(),
  })
  .refine(
    ({ atLeast, atMost }) => Boolean(atLeast) || atMost !== undefined,
    'this cannot fail. Give atLeast or atMost.',
  );

const FORMS = ['always', 'never', 'eventually', 'finally', 'count', 'order'] as const;

export const expectationSchema = z
  .strictObject({
    always: expression.optional().describe('Holds after every event. With `on`: just before every event of that type.'),
    never: expression.optional().describe('The same, but it must not hold.'),
    eventually: expression.optional().describe('Holds at some point.'),
    finally: expression.optional().describe('Holds once the run has settled.'),
    count: count.optional().describe('`{ on, where, per, atLeast, atMost }`: how many such events there are.'),
    order: z
      .array(selection)
      .min(2)
      .optional()
      .describe('A list of `{ on, where }`: each happens, and none before the first of those ahead of it.'),
    on: on
      .optional()
      .describe('For `always`, `never` and `eventually`: checks at these events only, and binds `event`.'),
    because: sentence.describe('Why, in the words that a failure will show.'),
  })
  .refine(...exactlyOne(...FORMS))
  .refine((value) => !value.on || Boolean(value.always ?? value.never ?? value.eventually), {
    error: 'this goes with always, never or eventually. For count and order, put it inside them.',
    path: ['on'],
  });

export type Expectation = z.infer<typeof expectationSchema>;
export type Selection = z.infer<typeof selection>;
