import { createHash } from 'node:crypto';
import type { Group, Instance } from '../cloud/cloud.ts';
import { REGION } from './defaults.ts';

export const DEFAULT_ZONE = `${REGION}a`;

export const zoneOf = ({ zone }: Pick<Instance, 'zone'>) => zone ?? DEFAULT_ZONE;
export const zonesOf = ({ zones }: Group) => (zones.length > 0 ? zones : [DEFAULT_ZONE]);

const digest = (zone: string) => createHash('sha256').update(zone).digest('hex');

/** Each zone has one subnet. */
export const subnetIn = (zone: string) => `subnet-${digest(zone).slice(0, 17)}`;
export const zoneIdOf = (zone: string) => `use1-az${Number.parseInt(digest(zone).slice(0, 6), 16)}`;

export const providerIdOf = (instance: Pick<Instance, 'id' | 'zone'>) => `aws:///${zoneOf(instance)}/${instance.id}`;
