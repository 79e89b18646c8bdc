import type { Action, View } from '../action.ts';
import type { Situation } from '../dialect.ts';
import { drain } from '../drain.ts';
import { dropFinalizer, holds } from '../finalizer.ts';
import { controllerOf, ownedBy } from '../kubernetes/resource.ts';
import type { Machine, Scalable } from '../pool.ts';
import type { CoreMachine, InfrastructureMachine, InfrastructureTemplate, MachineSpec, Version } from './objects.ts';

/** The Machine is made first and owns the clone, so a crash between the two leaves no computer that nobody knows of. */
function* cloneTemplate(machine: CoreMachine, view: View): Iterable<Action> {
  const set = view<Scalable<object, MachineSpec>>('sets').find(
    ({ metadata }) => metadata.uid === controllerOf(machine)?.uid,
  );
  const templateName = set?.spec.template.spec.infrastructureRef.name;
  const template = view<InfrastructureTemplate>('templates').find(({ metadata }) => metadata.name === templateName);
  if (!template) return;
  const { kind, name } = machine.spec.infrastructureRef;
  const body = {
    apiVersion: template.apiVersion,
    kind,
    metadata: {
      name,
      labels: machine.metadata.labels,
      annotations: { 'cluster.x-k8s.io/cloned-from-name': templateName },
      ownerReferences: ownedBy(machine),
    },
    spec: template.spec?.template?.spec ?? {},
  };
  // Creating it twice is refused by name, so this needs no fresh read.
  yield { verb: 'create', collection: 'infrastructure', body, why: `create ${kind} ${name}` };
}

function* reportPhase({ deleting, node }: Machine, object: CoreMachine, version: Version): Iterable<Action> {
  const name = node?.metadata.name ?? object.status?.nodeRef?.name;
  const progress = object.spec.providerID ? 'Provisioned' : 'Provisioning';
  const phase = deleting ? 'Deleting' : name ? 'Running' : progress;
  const { status, metadata } = object;
  const observedGeneration = metadata.generation;
  const reported = phase === status?.phase && name === status.nodeRef?.name;
  if (reported && observedGeneration === status.observedGeneration) return;
  const nodeRef = name && (version === 'v1beta1' ? { apiVersion: 'v1', kind: 'Node', name } : { name });
  yield {
    verb: 'patch-status',
    collection: 'machines',
    object,
    body: { status: { phase, nodeRef, observedGeneration } },
    why: reported ? 'report status' : `enter ${phase}`,
  };
}

function* tearDown(
  machine: Machine,
  infrastructure: InfrastructureMachine | undefined,
  situation: Situation,
): Iterable<Action> {
  const confirm = ['infrastructure', 'nodes'] as const;
  if (infrastructure?.metadata.deletionTimestamp) return;
  if (infrastructure) {
    const terminate: Action = {
      verb: 'delete',
      collection: 'infrastructure',
      object: infrastructure,
      why: 'terminate',
    };
    yield* drain(machine, situation, terminate);
  } else if (machine.node) {
    yield { verb: 'delete', collection: 'nodes', object: machine.node, why: 'delete Node', confirm };
  } else {
    yield { ...dropFinalizer(machine, situation.dialect.finalizer), confirm };
  }
}

export function* lifecycle(machine: Machine, situation: Situation, version: Version): Iterable<Action> {
  const object = machine.object as CoreMachine;
  const infrastructure = situation
    .view<InfrastructureMachine>('infrastructure')
    .find(({ metadata }) => metadata.name === object.spec.infrastructureRef.name);

  if (!object.spec.providerID) {
    const providerID = infrastructure?.spec?.providerID;
    if (providerID) {
      yield {
        verb: 'patch',
        collection: 'machines',
        object,
        body: { spec: { providerID } },
        why: 'record the provider ID',
      };
    } else if (!infrastructure && !machine.deleting) {
      yield* cloneTemplate(object, situation.view);
    }
  }
  yield* reportPhase(machine, object, version);
  if (machine.deleting && holds(machine, situation.dialect.finalizer))
    yield* tearDown(machine, infrastructure, situation);
}
