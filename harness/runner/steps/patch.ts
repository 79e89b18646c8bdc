import { z } from 'zod';
import { NODES } from '../../../fakes/kubernetes/actors/objects.ts';
import type { Collection } from '../../../fakes/kubernetes/object-cache.ts';
import { exactlyOne, name } from '../../contract/terms.ts';
import { ability, type Run } from '../run.ts';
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

async function locate(
  { node, machine, pool, object, merge }: z.infer<typeof schema>,
  run: Run,
): Promise<[Collection, string]> {
  const { mirror, kubelet } = run.world;
  if (node) return [mirror.of(NODES), kubelet.nodeName(node)];
  if (!object) return ability(run, 'objectOf')(machine ? 'machine' : 'pool', `${machine ?? pool}`);
  const collection = mirror.of(object);
  if (!collection.get(object.name)) await collection.create({ ...merge, metadata: { name: object.name } });
  return [collection, object.name];
}

export const patch = defineStep({
  name: 'patch',
  kind: 'action',
  description: 'Changes a raw object, for what the other steps cannot say. It may tie the contract to one platform.',
  examples: ['patch: { node: idle, merge: { spec: { unschedulable: true } } }'],
  schema,
  uses: ({ node, machine, pool }) => ({ machine: node ?? machine, pool }),
  describe: ({ node, machine, pool, object, merge }) =>
    `patched ${node ? `the Node of ${node}` : (machine ?? pool ?? object?.name)} with ${JSON.stringify(merge)}`,
  async perform(args, run) {
    const [collection, target] = await locate(args, run);
    const { status, ...rest } = args.merge;
    if (Object.keys(rest).length > 0) await collection.patch(target, rest);
    if (status) await collection.patch(target, { status }, 'status');
  },
});
