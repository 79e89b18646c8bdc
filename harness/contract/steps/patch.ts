import { z } from 'zod';
import { exactlyOne, name } from '../terms.ts';
import { defineStep } from './step.ts';

const schema = z
  .strictObject({
    node: name.optional().describe("This machine's Node."),
    machine: name.optional().describe("The platform's object for this machine."),
    pool: name.optional().describe("The platform's object for this pool."),
    object: z
      .strictObject({ apiVersion: z.string(), kind: z.string(), resource: z.string(), name: z.string() })
      .optional()
      .describe(
        "`{ apiVersion, kind, resource, name }` of any object in the run's namespace. It is created if need be.",
      ),
    merge: z.record(z.string(), z.unknown()).describe('A JSON merge patch. `status` goes to the status subresource.'),
  })
  .refine(...exactlyOne('node', 'machine', 'pool', 'object'));

export const patch = defineStep({
  name: 'patch',
  kind: 'action',
  description: 'Changes a raw object, for what the other steps cannot say. It may tie the contract to one platform.',
  examples: ['patch: { node: idle, merge: { spec: { unschedulable: true } } }'],
  schema,
  uses: ({ node, machine, pool }) => ({ machine: node ?? machine, pool }),
  describe: ({ node, machine, pool, object, merge }) =>
    `patched ${node ? `the Node of ${node}` : (machine ?? pool ?? object?.name)} with ${JSON.stringify(merge)}`,
});
