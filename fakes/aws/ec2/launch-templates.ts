import { z } from 'zod';
import { randomText } from '../../random.ts';
import { integer, irrelevantFlag, list, regionalAction, text } from '../action.ts';
import { ACCOUNT_ID } from '../defaults.ts';
import { Refusal } from '../refusal.ts';
import { kubeletSettingsIn } from '../standalone/kubelet-settings.ts';
import type { LaunchSettings, LaunchTemplate, Region } from '../standalone/region.ts';
import { timestamp } from '../timestamp.ts';
import { dryRun, endDryRun } from './checks.ts';
import { clientToken, once } from './client-token.ts';
import { filters, matching, tagSet } from './filters.ts';
import { tagSpecifications, tagsFor } from './tags.ts';

/** For a setting that changes nothing that Kubernetes or a provisioner can see of an instance, such as its disks. */
export const inert = z.unknown().optional();

const networkInterfaces = list(
  z.strictObject({
    SecurityGroupId: list(text),
    SubnetId: text.optional(),
    DeviceIndex: inert,
    NetworkCardIndex: inert,
    AssociatePublicIpAddress: inert,
    DeleteOnTermination: inert,
    ConnectionTrackingSpecification: inert,
  }),
  1,
);

export const templateData = z.strictObject({
  ImageId: text.optional(),
  InstanceType: text.optional(),
  UserData: z.base64().optional(),
  IamInstanceProfile: z.strictObject({ Name: text }).optional(),
  SecurityGroupId: list(text),
  NetworkInterface: networkInterfaces,
  TagSpecification: tagSpecifications,
  BlockDeviceMapping: inert,
  EbsOptimized: inert,
  EnclaveOptions: inert,
  KeyName: inert,
  MetadataOptions: inert,
  Monitoring: inert,
  Placement: z.strictObject({ Tenancy: inert }).optional(),
  // The account has no reservations, so only naming one would make a difference.
  CapacityReservationSpecification: z.strictObject({ CapacityReservationPreference: inert }).optional(),
});

/** The settings that `data` gives, laid over those of `base`. */
export function settingsIn(data: z.output<typeof templateData>, base?: LaunchSettings): LaunchSettings {
  const groups = data.NetworkInterface[0]?.SecurityGroupId ?? data.SecurityGroupId;
  const ownKubelet = () => kubeletSettingsIn(Buffer.from(data.UserData ?? '', 'base64').toString());
  return {
    imageId: data.ImageId ?? base?.imageId,
    type: data.InstanceType ?? base?.type,
    kubelet: base && data.UserData === undefined ? base.kubelet : ownKubelet(),
    instanceProfile: data.IamInstanceProfile?.Name ?? base?.instanceProfile,
    securityGroupIds: base && groups.length === 0 ? base.securityGroupIds : groups,
    instanceTags: new Map([...(base?.instanceTags ?? []), ...tagsFor('instance', data.TagSpecification)]),
  };
}

export const templateReference = { LaunchTemplateId: text.optional(), LaunchTemplateName: text.optional() };

export function templateWith(
  { LaunchTemplateId: id, LaunchTemplateName: name, Version = '1' }: Partial<Record<string, string>>,
  { templates }: Region,
): LaunchTemplate {
  if (!id === !name) {
    const code = id ? 'InvalidParameterCombination' : 'MissingParameter';
    throw new Refusal(code, 'Give either a launch template ID or a name.');
  }
  const found = name ? templates.get(name) : [...templates.values()].find((template) => template.id === id);
  if (!found) {
    const code = id ? 'InvalidLaunchTemplateId.NotFound' : 'InvalidLaunchTemplateName.NotFoundException';
    throw new Refusal(code, `The specified launch template, ${id ?? name}, does not exist.`);
  }
  if (['1', '$Latest', '$Default'].includes(Version)) return found;
  throw new Refusal('InvalidLaunchTemplateId.VersionNotFound', `Could not find launch template version ${Version}`);
}

export const createLaunchTemplate = regionalAction(
  {
    LaunchTemplateName: z.string().regex(/^[\w()./-]{3,128}$/),
    LaunchTemplateData: templateData,
    TagSpecification: tagSpecifications,
    VersionDescription: inert,
    ClientToken: clientToken,
    DryRun: dryRun,
  },
  (input, region) =>
    once('CreateLaunchTemplate', input, region, () => {
      const { LaunchTemplateName: name, LaunchTemplateData: data } = input;
      if (region.templates.has(name))
        throw new Refusal('InvalidLaunchTemplateName.AlreadyExistsException', 'Launch template name already in use.');
      const settings = settingsIn(data);
      return () => {
        const template: LaunchTemplate = {
          id: `lt-${randomText(region.random, 17)}`,
          name,
          createdAt: region.now(),
          tags: tagsFor('launch-template', input.TagSpecification),
          ...settings,
        };
        region.templates.set(name, template);
        return { launchTemplate: templateView(template) };
      };
    }),
);

export const deleteLaunchTemplate = regionalAction(
  { ...templateReference, DryRun: dryRun },
  ({ DryRun, ...reference }, region) => {
    const template = templateWith(reference, region);
    endDryRun(DryRun);
    region.templates.delete(template.name);
    return { launchTemplate: templateView(template) };
  },
);

export const describeLaunchTemplates = regionalAction(
  {
    LaunchTemplateId: list(text),
    LaunchTemplateName: list(text),
    Filter: filters,
    IncludeManagedResources: irrelevantFlag,
    MaxResults: integer(1, 200).default(200),
    NextToken: text.optional(),
  },
  (input, region, { pager }) => {
    const named = [
      ...input.LaunchTemplateId.map((LaunchTemplateId) => templateWith({ LaunchTemplateId }, region)),
      ...input.LaunchTemplateName.map((LaunchTemplateName) => templateWith({ LaunchTemplateName }, region)),
    ];
    const passes = matching<LaunchTemplate>(
      input.Filter,
      { 'launch-template-name': ({ name }) => name },
      ({ tags }) => tags,
    );
    const { items, token } = pager.page(
      [...new Set(named.length > 0 ? named : region.templates.values())].filter(passes),
      {
        listing: 'ec2:templates',
        keyOf: ({ name }) => name,
        size: input.MaxResults,
        token: input.NextToken,
      },
    );
    return { launchTemplates: { item: items.map(templateView) }, nextToken: token };
  },
);

const templateView = ({ id, name, createdAt, tags }: LaunchTemplate) => ({
  launchTemplateId: id,
  launchTemplateName: name,
  createTime: timestamp(createdAt),
  createdBy: `arn:aws:iam::${ACCOUNT_ID}:root`,
  defaultVersionNumber: 1,
  latestVersionNumber: 1,
  tagSet: tagSet(tags),
});
