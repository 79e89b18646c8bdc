import { decodeRequest } from '../../../../fakes/aws/answer.ts';
import type { QueryFields } from '../../../../fakes/aws/decode-query.ts';
import { EC2 } from '../../../../fakes/aws/protocol.ts';
import { isAimedAt, isDelete, type Target } from '../../../../fakes/kubernetes/target.ts';
import type { RequestName } from '../../../model/request-names.ts';
import type { Call, Naming } from '../../gateway/call.ts';
import { aboutMachines, isRead, type ObjectNamer } from '../../gateway/kubernetes.ts';
import { proposalOf } from '../../gateway/writes/proposal.ts';
import { objectNamesOf } from '../../gateway/writes/request-body.ts';
import { NODE_CLAIMS, NODE_POOL_LABEL, NODE_POOLS } from './objects.ts';
import type { Site } from './site.ts';

const EC2_NAMES: Record<string, RequestName[]> = {
  CreateFleet: ['machine.create', 'machine.write'],
  RunInstances: ['machine.create', 'machine.write'],
  TerminateInstances: ['machine.delete', 'machine.mark', 'machine.write'],
  StopInstances: ['machine.delete', 'machine.mark', 'machine.write'],
  CreateTags: ['machine.write'],
  DeleteTags: ['machine.write'],
  DescribeInstances: ['machine.read'],
};

/** Nothing about a request's parameters can be trusted here, since the API has not checked them yet. */
const itemsOf = (value: unknown) => [value ?? []].flat() as QueryFields[];

/** Names a request to AWS by what it asks for, whether or not the API will accept it. */
export function nameAwsCall({ instances, pools }: Site, call: Call): Naming {
  const { action, protocol, parameters } = decodeRequest({ ...call, body: call.body || call.url.search });
  const kind = /(^|\.)(Describe|Get|List|Receive|Search)\w+$/.test(action) ? 'read' : 'write';
  // A dry run would do nothing, so a fault that waits for the real write must not be used up by it.
  if (protocol !== EC2 || !Object.hasOwn(EC2_NAMES, action) || parameters.DryRun === 'true')
    return { names: [kind], summary: action || undefined };
  const named = [parameters.InstanceId, parameters.ResourceId].flat().flatMap((id) => instances.get(`${id}`) ?? []);
  const tag = itemsOf(parameters.TagSpecification)
    .flatMap(({ Tag }) => itemsOf(Tag))
    .find(({ Key }) => Key === NODE_POOL_LABEL);
  return {
    names: [...(EC2_NAMES[action] ?? []), kind],
    summary: action,
    pool: named[0]?.pool ?? pools.get(`${tag?.Value}`)?.name,
    ...aboutMachines(named.map(({ name }) => name)),
  };
}

export function objectNamer(site: Site): ObjectNamer {
  const { nodeClaims, pools } = site;
  return (target, call) => {
    if (isAimedAt(target, NODE_POOLS))
      return { names: [isRead(target) ? 'pool.read' : 'pool.write'], pool: pools.get(`${target.name}`)?.name };
    if (!isAimedAt(target, NODE_CLAIMS)) return undefined;
    const claims = objectNamesOf(target, call, nodeClaims).flatMap((name) => nodeClaims.get(name) ?? []);
    const claim = claims[0] ?? (isRead(target) ? undefined : proposalOf(target, call, undefined));
    return {
      names: claimRequestNames(target, claim !== undefined && claims.length === 0),
      pool: site.poolOf(claim)?.name,
      ...aboutMachines(claims.flatMap((one) => site.instanceOf(one)?.name ?? [])),
    };
  };
}

function claimRequestNames(target: Target, isNew: boolean): RequestName[] {
  if (isRead(target)) return ['claim.read'];
  if (isDelete(target)) return ['claim.delete', 'claim.write'];
  if (target.subresource === 'status') return ['claim.record', 'claim.write'];
  return isNew || target.verb === 'create' ? ['claim.create', 'claim.write'] : ['claim.write'];
}
