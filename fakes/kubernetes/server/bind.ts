import { timestamp } from '../../time/clock.ts';
import { decode } from './decode.ts';
import { checkPreconditions } from './delete.ts';
import { listAt, textAt, withValue } from './json.ts';
import { withCondition } from './kinds/pod.ts';
import { type Operation, read, save } from './operation.ts';
import { conflict, invalid, requiredValue } from './status.ts';

/** Assigns a pod to a node, which need not exist. */
export function bind(operation: Operation, body: unknown): void {
  const { state, type, name } = operation;
  const binding = decode(operation, body, { apiVersion: 'v1', kind: 'Binding' });
  const node = textAt(binding, 'target.name');
  if (!node) throw invalid({ group: '', kind: 'Binding' }, name, [requiredValue('target.name')]);
  const pod = read(operation);
  checkPreconditions(operation, pod, binding.metadata);

  const refusal = (why: string) => conflict({ ...type, resource: 'pods/binding' }, name, `pod ${name} ${why}`);
  const assigned = textAt(pod, 'spec.nodeName');
  if (pod.metadata.deletionTimestamp) throw refusal('is being deleted, cannot be assigned to a host');
  if (assigned) throw refusal(`is already assigned to node "${assigned}"`);
  if (listAt(pod, 'spec.schedulingGates').length > 0) throw refusal('has non-empty .spec.schedulingGates');

  let bound = withValue(pod, 'spec.nodeName', node);
  const { annotations } = binding.metadata;
  if (annotations) bound = withValue(bound, 'metadata.annotations', { ...pod.metadata.annotations, ...annotations });
  save(operation, withCondition(bound, { type: 'PodScheduled', status: 'True' }, timestamp(state.clock.now())));
}
