import { action, integer, irrelevantFlag, list, text } from '../action.ts';
import { IMAGE_ID } from '../defaults.ts';
import { instanceTypeOf } from '../instance-types.ts';
import { launchTemplateOf } from '../launch-template.ts';
import { Refusal, Unmodelled } from '../refusal.ts';
import { timestamp } from '../timestamp.ts';

export const describeLaunchTemplateVersions = action(
  {
    LaunchTemplateId: text.optional(),
    LaunchTemplateName: text.optional(),
    LaunchTemplateVersion: list(text),
    IncludeManagedResources: irrelevantFlag,
    MaxResults: integer(1, 200).optional(),
  },
  ({ LaunchTemplateId: id, LaunchTemplateName: name, LaunchTemplateVersion: versions }, { cloud }) => {
    if (!id && !name) throw new Unmodelled('no template named');
    if (id && name) throw new Refusal('InvalidParameterCombination', 'Give a launch template ID or a name, not both.');
    const template = cloud
      .groups()
      .map((group) => ({ ...launchTemplateOf(group.name), group }))
      .find((candidate) => candidate.id === id || candidate.name === name);
    if (!template) {
      const code = id ? 'InvalidLaunchTemplateId.NotFound' : 'InvalidLaunchTemplateName.NotFoundException';
      throw new Refusal(code, `The specified launch template, ${id ?? name}, does not exist.`);
    }
    const unknown = versions.find((version) => !['1', '$Latest', '$Default'].includes(version));
    if (unknown) {
      throw new Refusal('InvalidLaunchTemplateId.VersionNotFound', `Could not find launch template version ${unknown}`);
    }
    const version = {
      launchTemplateId: template.id,
      launchTemplateName: template.name,
      versionNumber: 1,
      defaultVersion: true,
      createTime: timestamp(template.group.createdAt),
      launchTemplateData: {
        imageId: IMAGE_ID,
        instanceType: instanceTypeOf(template.group.template).name,
        instanceMarketOptions: template.group.spot ? { marketType: 'spot' } : undefined,
      },
    };
    return { launchTemplateVersionSet: { item: [version] } };
  },
);
