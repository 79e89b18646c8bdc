import { z } from 'zod';
import { type Action, integer, list, regionalAction, text } from '../action.ts';
import { ACCOUNT_ID, NODE_ROLE } from '../defaults.ts';
import { Refusal, Unmodelled } from '../refusal.ts';
import { isAlive } from '../standalone/instances.ts';
import type { InstanceProfile, Region } from '../standalone/region.ts';
import { timestamp } from '../timestamp.ts';

const named = { InstanceProfileName: z.string().regex(/^[\w+=,.@-]{1,128}$/) };
const withRole = { ...named, RoleName: text };

function noSuchEntity(what: string): never {
  throw new Refusal('NoSuchEntity', `The ${what} cannot be found.`, 404);
}

const profileNamed = (name: string, { profiles }: Region) =>
  profiles.get(name) ?? noSuchEntity(`instance profile ${name}`);

const create = regionalAction(
  {
    ...named,
    Path: z
      .string()
      .regex(/^\/([!-~]+\/)?$/)
      .default('/'),
    Tags: list(z.strictObject({ Key: text, Value: z.string() }), 50),
  },
  ({ InstanceProfileName: name, Path: path, Tags: tags }, { profiles, now }) => {
    if (profiles.has(name)) throw new Refusal('EntityAlreadyExists', `Instance Profile ${name} already exists.`, 409);
    const profile = { name, path, tags, createdAt: now() };
    profiles.set(name, profile);
    return { InstanceProfile: profileView(profile) };
  },
);

const get = regionalAction(named, ({ InstanceProfileName }, region) => ({
  InstanceProfile: profileView(profileNamed(InstanceProfileName, region)),
}));

const listProfiles = regionalAction(
  { PathPrefix: text.default('/'), MaxItems: integer(1, 1000).default(100), Marker: text.optional() },
  ({ PathPrefix, MaxItems, Marker }, { profiles }, { pager }) => {
    const { items, token } = pager.page(
      [...profiles.values()].filter(({ path }) => path.startsWith(PathPrefix)),
      { listing: 'profiles', keyOf: ({ name }) => name, size: MaxItems, token: Marker },
    );
    // IAM's lists leave out tags.
    const member = items.map((profile) => ({ ...profileView(profile), Tags: undefined }));
    return { InstanceProfiles: { member }, IsTruncated: token !== undefined, Marker: token };
  },
);

const addRole = regionalAction(withRole, ({ InstanceProfileName, RoleName }, region) => {
  const profile = profileNamed(InstanceProfileName, region);
  if (RoleName !== NODE_ROLE) noSuchEntity(`role with name ${RoleName}`);
  if (profile.role) throw new Refusal('LimitExceeded', 'An instance profile can have only one role.', 409);
  profile.role = RoleName;
  return undefined;
});

const removeRole = regionalAction(withRole, ({ InstanceProfileName: name, RoleName }, region) => {
  const profile = profileNamed(name, region);
  if (profile.role !== RoleName) noSuchEntity(`role with name ${RoleName}`);
  // Its kubelets would lose their credentials some time later.
  if (region.instances.all().some((instance) => isAlive(instance) && instance.instanceProfile === name))
    throw new Unmodelled('a profile that a running instance has');
  profile.role = undefined;
  return undefined;
});

const remove = regionalAction(named, ({ InstanceProfileName: name }, region) => {
  if (profileNamed(name, region).role)
    throw new Refusal('DeleteConflict', 'The role must be removed from the instance profile first.', 409);
  region.profiles.delete(name);
  return undefined;
});

export const IAM_ACTIONS: ReadonlyMap<string, Action> = new Map([
  ['AddRoleToInstanceProfile', addRole],
  ['CreateInstanceProfile', create],
  ['DeleteInstanceProfile', remove],
  ['GetInstanceProfile', get],
  ['ListInstanceProfiles', listProfiles],
  ['RemoveRoleFromInstanceProfile', removeRole],
]);

const roleView = (name: string) => ({
  RoleName: name,
  RoleId: 'AROA00000000000000001',
  Path: '/',
  Arn: `arn:aws:iam::${ACCOUNT_ID}:role/${name}`,
  CreateDate: timestamp(0),
});

const profileView = ({ name, path, createdAt, role, tags }: InstanceProfile) => ({
  InstanceProfileName: name,
  InstanceProfileId: `AIPA${createdAt}`.padEnd(21, '0'),
  Path: path,
  Arn: `arn:aws:iam::${ACCOUNT_ID}:instance-profile${path}${name}`,
  CreateDate: timestamp(createdAt),
  Roles: { member: role ? [roleView(role)] : [] },
  Tags: { member: tags },
});
