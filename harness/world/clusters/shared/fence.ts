import { randomBytes } from 'node:crypto';
import type { ApiServer } from '../../../../fakes/kubernetes/api.ts';
import { must } from '../must.ts';
import { poll } from '../server/poll.ts';
import { TENANCY_LABEL } from '../tenancy/labels.ts';
import { REFUSE_STRAYS, STRAYS_POLICY } from './strays.ts';

const API_VERSION = 'admissionregistration.k8s.io/v1';
const POLICIES = `/apis/${API_VERSION}/validatingadmissionpolicies`;
const BINDINGS = `/apis/${API_VERSION}/validatingadmissionpolicybindings`;
const POLICY = 'scalesafe-fence';

const LABELLED = { matchExpressions: [{ key: TENANCY_LABEL, operator: 'Exists' }] };
const UNLABELLED = { matchExpressions: [{ key: TENANCY_LABEL, operator: 'DoesNotExist' }] };
const rule = (fields: object) => ({ apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], ...fields });

/**
 * The policy's bindings, by name. They select what the policy applies to, and the rest of the cluster is unaffected.
 */
const FENCED = {
  [`${POLICY}-namespaces`]: {
    namespaceSelector: LABELLED,
    resourceRules: [rule({ resources: ['*/*'], scope: 'Namespaced' })],
  },
  [`${POLICY}-nodes`]: {
    objectSelector: LABELLED,
    resourceRules: [rule({ apiGroups: [''], resources: ['nodes', 'nodes/status'] })],
  },
};

/**
 * Lets no other user write to a tenancy's Nodes or in its namespace. A cluster's own controllers would mark the
 * Nodes unreachable, taint them, evict and collect their pods, fill ReplicaSets and DaemonSets, and overwrite the
 * status of disruption budgets. One admission policy stops them all, and changes no object that a controller reads.
 * A second policy keeps the cluster's own pods off those Nodes, whatever their labels and taints.
 */
export async function raiseFence(api: ApiServer, username: string): Promise<void> {
  const probe = `scalesafe-probe-${randomBytes(4).toString('hex')}`;
  const allowed = `request.userInfo.username == ${JSON.stringify(username)}`;
  // Anyone may write in a terminating namespace, so that `kubectl delete namespace` clears up after a killed run.
  const terminating = 'namespaceObject != null && has(namespaceObject.metadata.deletionTimestamp)';
  await apply(api, POLICIES, 'ValidatingAdmissionPolicy', STRAYS_POLICY, REFUSE_STRAYS);
  await bind(api, STRAYS_POLICY, STRAYS_POLICY, { namespaceSelector: UNLABELLED });
  await apply(api, POLICIES, 'ValidatingAdmissionPolicy', POLICY, {
    matchConstraints: { resourceRules: [rule({ resources: ['*/*'] })] },
    validations: [
      { expression: `${allowed} || (${terminating})`, message: 'this belongs to a scalesafe run', reason: 'Forbidden' },
      { expression: `!has(request.name) || request.name != "${probe}"`, message: `${probe} was stopped` },
    ],
  });
  for (const [name, matchResources] of Object.entries(FENCED)) await bind(api, name, POLICY, matchResources);
  // A policy takes effect a moment after it is stored. The probe Node is refused only once this version of the policy
  // and the last binding are in force, and so all that was stored before them.
  const body = { metadata: { name: probe, labels: { [TENANCY_LABEL]: probe } } };
  await poll(`the admission policy ${POLICY} to take effect`, async () => {
    const reply = await api.call({ method: 'POST', path: '/api/v1/nodes?dryRun=All', body });
    return JSON.stringify(reply.body).includes(`${probe} was stopped`);
  });
}

export async function lowerFence(api: ApiServer): Promise<void> {
  const paths = [
    ...[...Object.keys(FENCED), STRAYS_POLICY].map((name) => `${BINDINGS}/${name}`),
    ...[POLICY, STRAYS_POLICY].map((name) => `${POLICIES}/${name}`),
  ];
  for (const path of paths) await must(api, { method: 'DELETE', path }, [404]);
}

function bind(api: ApiServer, name: string, policyName: string, matchResources: object) {
  const spec = { policyName, validationActions: ['Deny'], matchResources };
  return apply(api, BINDINGS, 'ValidatingAdmissionPolicyBinding', name, spec);
}

function apply(api: ApiServer, collection: string, kind: string, name: string, spec: object) {
  return must(api, {
    method: 'PATCH',
    path: `${collection}/${name}?fieldManager=scalesafe&force=true`,
    contentType: 'application/apply-patch+yaml',
    body: { apiVersion: API_VERSION, kind, metadata: { name }, spec },
  });
}
