import type { ClockMode } from '../../model/clock-mode.ts';
import { manifest } from '../../system/files/bundled.ts';
import { digestOfData } from '../certify/canonical.ts';
import { describeProgram } from '../run/describe-program.ts';
import type { Subject } from '../run/subjects.ts';
import type { ExploreOptions } from './explore-options.ts';
import type { Setting } from './schedules/setting.ts';
import type { SearchState } from './search-state.ts';
import { RELEASE, type Terms } from './state-file.ts';

interface Searched extends Pick<SearchState, 'seed' | 'shard'> {
  subjects: readonly Subject[];
  fleet: Setting['fleet'];
  mode: ClockMode;
}

/** All that can change a schedule or its verdict. No path counts, as machines differ in those. */
export async function termsOf(
  { subjects, fleet, mode, seed, shard }: Searched,
  options: ExploreOptions,
): Promise<Terms> {
  const { cluster = 'embedded', kubernetesVersion, apiserverImage, etcdImage, kindImage, image } = options;
  const programs = await Promise.all(
    subjects.flatMap(({ controller, alongside, platform }) => [
      describeProgram({ controller, platform }, image),
      alongside && describeProgram({ controller: alongside, platform }),
    ]),
  );
  const terms = {
    'controller, role or platform': subjects.map(({ controller, platform }) => [
      controller.name,
      controller.role,
      platform.name,
    ]),
    'replicas or the controller alongside': subjects.map(({ alongside, replicas = 1 }) => [alongside?.name, replicas]),
    'binary or image': programs.map((program) => (program?.binary ?? program?.image)?.digest),
    "controller's flags, files or settings": programs.map((program) => program?.settingsDigest),
    fleet: { fleet },
    clock: mode,
    cluster: { cluster, kubernetesVersion, apiserverImage, etcdImage, kindImage },
    seed,
    'number of shards': shard?.count ?? 0,
    [RELEASE]: manifest().version,
  };
  return Object.fromEntries(Object.entries(terms).map(([name, value]) => [name, digestOfData(value)]));
}
