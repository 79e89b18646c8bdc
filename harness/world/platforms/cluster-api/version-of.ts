import { GROUP, VERSIONS, type Version } from '../../../../fakes/cluster-api/objects.ts';
import { UsageError } from '../../../model/usage-error.ts';
import type { Participants } from '../platform.ts';

interface DefinitionSpec {
  versions?: { name: string; storage?: boolean }[];
}

const MACHINES = `machines.${GROUP}`;

/**
 * Chooses the API version of the run. If the controller brings its own CRDs, it must be the version that they store,
 * because no conversion webhook runs.
 */
export function versionOf({ roles, options, definitions }: Participants): Version {
  const asked = options.version as Version | undefined;
  const spec = definitions.find(({ metadata }) => metadata.name === MACHINES)?.spec as DefinitionSpec | undefined;
  if (!spec) {
    // Cluster API's source has several folders of CRDs, and it is easy to name another component's.
    const mistaken =
      roles[0] === 'machine-controller' && definitions.some(({ metadata }) => metadata.name.endsWith(GROUP));
    if (!mistaken) return asked ?? 'v1beta1';
    throw new UsageError(
      `The controller's CRDs do not define ${MACHINES}. Name the folder of Cluster API's core CRDs, config/crd/bases.`,
    );
  }
  const stored = spec.versions?.find(({ storage }) => storage)?.name;
  const version = VERSIONS.find((known) => known === stored);
  if (!version) {
    throw new UsageError(
      `The controller's CRDs store Machines as ${stored}. Use a release that stores ${VERSIONS.join(' or ')}.`,
    );
  }
  if (asked && asked !== version) {
    throw new UsageError(
      `The option version is ${asked}, but the controller's CRDs store ${version}. Remove the option.`,
    );
  }
  return version;
}
