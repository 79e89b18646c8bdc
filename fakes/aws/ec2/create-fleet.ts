import { z } from 'zod';
import { randomUuid } from '../../random.ts';
import { integer, list, regionalAction, text } from '../action.ts';
import { IMAGE_ID } from '../defaults.ts';
import { INSTANCE_TYPES } from '../instance-types.ts';
import { Unmodelled } from '../refusal.ts';
import { isAlive, type LaunchRequest } from '../standalone/instances.ts';
import type { LaunchTemplate, Region } from '../standalone/region.ts';
import { subnetIn } from '../zones.ts';
import { dryRun, required } from './checks.ts';
import { clientToken, once } from './client-token.ts';
import { LARGEST_LAUNCH, launchRequestOf } from './launch-request.ts';
import { inert, templateReference, templateWith } from './launch-templates.ts';
import { tagSpecifications, tagsFor } from './tags.ts';

const override = z.strictObject({
  InstanceType: text.optional(),
  ImageId: text.optional(),
  SubnetId: text.optional(),
  AvailabilityZone: text.optional(),
  Priority: inert,
});

/** Whatever the strategy, the fake takes the cheapest type, in the zone with the fewest instances. */
const strategy = z.strictObject({ AllocationStrategy: inert }).optional();

/** One way to fill a place in a fleet. */
interface Choice {
  template: LaunchTemplate;
  request: LaunchRequest;
  pool: string;
}

export const createFleet = regionalAction(
  {
    Type: z.enum(['instant', 'request', 'maintain']).default('maintain'),
    LaunchTemplateConfigs: list(
      z.strictObject({
        LaunchTemplateSpecification: z.strictObject({ ...templateReference, Version: text }),
        Overrides: list(override, 300),
      }),
      50,
    ),
    TargetCapacitySpecification: z.strictObject({
      TotalTargetCapacity: integer(0, LARGEST_LAUNCH),
      DefaultTargetCapacityType: z.enum(['on-demand', 'spot']),
    }),
    OnDemandOptions: strategy,
    SpotOptions: strategy,
    TagSpecification: tagSpecifications,
    ClientToken: clientToken,
    DryRun: dryRun,
  },
  (input, region) =>
    once('CreateFleet', input, region, () => {
      // The other two types go on launching after the reply.
      if (input.Type !== 'instant') throw new Unmodelled(`a fleet of type ${input.Type}`);
      const { TotalTargetCapacity: count, DefaultTargetCapacityType: market } = input.TargetCapacitySpecification;
      const tags = tagsFor('instance', input.TagSpecification);
      const own = { spot: market === 'spot', tags, clientToken: input.ClientToken };
      const ways = required('LaunchTemplateConfigs', input.LaunchTemplateConfigs).flatMap((config) => {
        const template = templateWith(config.LaunchTemplateSpecification, region);
        const overrides = config.Overrides.length > 0 ? config.Overrides : [{}];
        return overrides.map((one) => ({ template, request: launchRequestOf(template, one, own, region) }));
      });
      return () =>
        fill(
          ways.map((way) => ({ ...way, pool: region.poolFor(way.request) })),
          count,
          region,
        );
    }),
);

/** A fleet that finds too little capacity still succeeds. It lists what it got, and an error for each choice. */
function fill(choices: Choice[], count: number, { instances, random }: Region) {
  const launched = new Map<Choice, string[]>();
  const zones = instances.all().flatMap((instance) => (isAlive(instance) ? instance.zone : []));
  const sizes = new Map(choices.map(({ request: { zone } }) => [zone, zones.filter((one) => one === zone).length]));
  const sizeOf = ({ request }: Choice) => sizes.get(request.zone) ?? 0;
  const rankOf = ({ request }: Choice) => INSTANCE_TYPES.findIndex(({ name }) => name === request.type);
  let missing = count;
  for (; missing > 0; missing--) {
    const best = choices.toSorted((a, b) => rankOf(a) - rankOf(b) || sizeOf(a) - sizeOf(b))[0] as Choice;
    const instance = instances.launch(best.pool, best.request);
    if (!instance) break;
    launched.set(best, [...(launched.get(best) ?? []), instance.id]);
    sizes.set(instance.zone, sizeOf(best) + 1);
  }
  const successes = Array.from(launched, ([choice, ids]) => ({
    ...choiceView(choice),
    instanceIds: { item: ids },
    instanceType: choice.request.type,
  }));
  const errors = (missing > 0 ? choices : []).map((choice) => ({
    ...choiceView(choice),
    errorCode: 'InsufficientInstanceCapacity',
    errorMessage: `There is not enough ${choice.request.type} capacity in ${choice.request.zone}.`,
  }));
  return { fleetId: `fleet-${randomUuid(random)}`, fleetInstanceSet: { item: successes }, errorSet: { item: errors } };
}

const choiceView = ({ template, request: { type, zone, spot } }: Choice) => ({
  launchTemplateAndOverrides: {
    launchTemplateSpecification: { launchTemplateId: template.id, version: 1 },
    overrides: { instanceType: type, availabilityZone: zone, subnetId: subnetIn(zone), imageId: IMAGE_ID },
  },
  lifecycle: spot ? 'spot' : 'on-demand',
});
