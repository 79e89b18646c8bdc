import type { ApiServer, KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { listAt, textAt } from '../../../../fakes/kubernetes/server/json.ts';
import { must } from '../must.ts';
import { RUN_NODE_PATTERN } from '../tenancy/node-suffix.ts';
import { deleteAtOnce } from '../tenancy/purge.ts';

// A stray is what the cluster's own controllers make, outside a run's namespace, because they see the run's Nodes: a pod
// for each DaemonSet, and Events. This file describes strays twice, for admission to refuse and for a sweep to remove.

export const STRAYS_POLICY = 'scalesafe-fence-strays';

const isRunNode = (name: string) => `${name}.matches("${RUN_NODE_PATTERN}")`;
const TERMS = '?nodeAffinity.?requiredDuringSchedulingIgnoredDuringExecution.?nodeSelectorTerms';

/** A CEL condition for each kind, true of a stray. */
const IS_STRAY = {
  // The DaemonSet controller pins each pod to its Node by an affinity for the Node's name.
  Pod:
    `${isRunNode('object.spec.?nodeName.orValue("")')} || object.spec.?affinity.${TERMS}.orValue([]).exists(term, ` +
    `term.?matchFields.orValue([]).exists(field, field.operator == "In" && field.values.exists(name, ${isRunNode('name')})))`,
  Binding: isRunNode('object.target.name'),
  // A controller whose pod is refused reports that in an Event, which quotes the name of the policy.
  Event:
    '[object.?involvedObject, object.?regarding].exists(subject, ' +
    `subject.?kind.orValue("") == "Node" && ${isRunNode('subject.?name.orValue("")')}) || ` +
    `[object.?message, object.?note].exists(text, text.orValue("").contains("${STRAYS_POLICY}"))`,
};

/** The `spec` of a ValidatingAdmissionPolicy that refuses strays. It is bound to every namespace but those of runs. */
export const REFUSE_STRAYS = {
  // This policy sees the cluster's own pods, which an error in evaluating it must not block.
  failurePolicy: 'Ignore',
  matchConstraints: {
    resourceRules: [
      {
        apiGroups: ['', 'events.k8s.io'],
        apiVersions: ['v1'],
        operations: ['CREATE'],
        resources: ['pods', 'pods/binding', 'bindings', 'events'],
      },
    ],
  },
  validations: Object.entries(IS_STRAY).map(([kind, condition]) => ({
    expression: `request.kind.kind != "${kind}" || !(${condition})`,
    message: 'this concerns a Node of a scalesafe run',
    reason: 'Forbidden',
  })),
};

const RUN_NODE = new RegExp(RUN_NODE_PATTERN);

/** Removes the strays that were made while no fence was up, as when a user deleted it after a command was killed. */
export async function removeStrays(api: ApiServer): Promise<void> {
  for (const [resource, isStray] of Object.entries({ pods: isStrayPod, events: isStrayEvent })) {
    const { items } = await must<{ items: KubeObject[] }>(api, { method: 'GET', path: `/api/v1/${resource}` });
    await deleteAtOnce(
      api,
      items.filter(isStray),
      ({ metadata }) => `/api/v1/namespaces/${metadata.namespace}/${resource}`,
    );
  }
}

function isStrayPod(pod: KubeObject): boolean {
  const pinnedTo = listAt(pod, `spec.affinity.${TERMS.replaceAll('?', '')}`)
    .flatMap((term) => listAt(term, 'matchFields'))
    .flatMap((field) => (textAt(field, 'operator') === 'In' ? listAt(field, 'values') : []));
  return [textAt(pod, 'spec.nodeName'), ...pinnedTo].some((name) => RUN_NODE.test(String(name)));
}

function isStrayEvent(event: KubeObject): boolean {
  const isAboutRunNode =
    textAt(event, 'involvedObject.kind') === 'Node' && RUN_NODE.test(textAt(event, 'involvedObject.name'));
  return isAboutRunNode || textAt(event, 'message').includes(STRAYS_POLICY);
}
