import type { Group, Instance } from '../cloud/cloud.ts';
import { REGION } from './defaults.ts';

const DEFAULT_ZONE = `${REGION}a`;

export const zoneOf = ({ zone }: Pick<Instance, 'zone'>) => zone ?? DEFAULT_ZONE;
export const zonesOf = ({ zones }: Group) => (zones.length > 0 ? zones : [DEFAULT_ZONE]);
