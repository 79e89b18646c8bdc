import { z } from 'zod';
import { integer, regionalAction, text } from '../action.ts';
import { ACCOUNT_ID } from '../defaults.ts';
import { Refusal, Unmodelled } from '../refusal.ts';
import type { StandaloneInstance } from '../standalone/instances.ts';
import { dryRun } from './checks.ts';
import { clientToken, once } from './client-token.ts';
import { instanceView } from './describe-instances.ts';
import { LARGEST_LAUNCH, launchRequestOf } from './launch-request.ts';
import { inert, settingsIn, templateData, templateReference, templateWith } from './launch-templates.ts';

/** It takes the settings that a launch template can have, and those that it gives win over its template's. */
export const runInstances = regionalAction(
  {
    ...templateData.shape,
    LaunchTemplate: z.strictObject({ ...templateReference, Version: text.optional() }).optional(),
    MinCount: integer(1),
    MaxCount: integer(1, LARGEST_LAUNCH),
    SubnetId: text.optional(),
    Placement: z.strictObject({ AvailabilityZone: text.optional(), Tenancy: inert }).optional(),
    InstanceMarketOptions: z.strictObject({ MarketType: z.literal('spot') }).optional(),
    ClientToken: clientToken,
    DryRun: dryRun,
  },
  (input, region) =>
    once('RunInstances', input, region, () => {
      // A higher minimum asks for all or none, and a shortage here shows only one launch at a time.
      if (input.MinCount > 1) throw new Unmodelled('a MinCount above 1');
      const settings = settingsIn(input, input.LaunchTemplate && templateWith(input.LaunchTemplate, region));
      const { SubnetId = input.NetworkInterface[0]?.SubnetId, Placement, InstanceMarketOptions } = input;
      const own = { spot: InstanceMarketOptions !== undefined, tags: new Map(), clientToken: input.ClientToken };
      const request = launchRequestOf(
        settings,
        { SubnetId, AvailabilityZone: Placement?.AvailabilityZone },
        own,
        region,
      );
      return () => {
        const pool = region.poolFor(request);
        const launched: StandaloneInstance[] = [];
        while (launched.length < input.MaxCount) {
          const instance = region.instances.launch(pool, request);
          if (!instance) break;
          launched.push(instance);
        }
        const [first] = launched;
        if (!first) throw new Refusal('InsufficientInstanceCapacity', `There is no ${request.type} capacity.`, 500);
        const instancesSet = { item: launched.map(instanceView) };
        return { reservationId: first.id.replace(/^i-/, 'r-'), ownerId: ACCOUNT_ID, instancesSet };
      };
    }),
);
