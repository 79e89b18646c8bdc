import { z } from 'zod';
import { integer, regionalAction, text } from '../action.ts';
import { Unmodelled } from '../refusal.ts';
import { dryRun } from './checks.ts';
import { clientToken, once } from './client-token.ts';
import { launchRequestOf } from './launch-request.ts';
import { networkInterfaces, templateReference, templateWith } from './launch-templates.ts';
import { tagSpecifications, tagsFor } from './tags.ts';

/** Only the dry run is played, by which a caller that launches through fleets checks its permissions. */
export const runInstances = regionalAction(
  {
    LaunchTemplate: z.strictObject({ ...templateReference, Version: text.optional() }),
    MinCount: integer(1),
    MaxCount: integer(1),
    InstanceType: text.optional(),
    NetworkInterface: networkInterfaces,
    TagSpecification: tagSpecifications,
    ClientToken: clientToken,
    DryRun: dryRun,
  },
  (input, region) =>
    once('RunInstances', input, region, () => {
      const overrides = { InstanceType: input.InstanceType, SubnetId: input.NetworkInterface[0]?.SubnetId };
      const own = { spot: false, tags: tagsFor('instance', input.TagSpecification) };
      launchRequestOf(templateWith(input.LaunchTemplate, region), overrides, own, region);
      return () => {
        throw new Unmodelled('no DryRun');
      };
    }),
);
