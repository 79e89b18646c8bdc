import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { createKubernetes } from '../../../../fakes/kubernetes/create-kubernetes.ts';
import { seededRandom } from '../../../../fakes/random.ts';
import { createVirtualClock } from '../../../../fakes/time/virtual-clock.ts';
import { UNMODELLED_HEADER } from '../../../../fakes/unmodelled.ts';
import { must } from '../must.ts';
import { startLocalControlPlane } from '../server/start-local-control-plane.ts';
import { hasBinaries } from '../testing/has-binaries.ts';
import { compareRound, ROUND_LENGTH } from './testing/compare-round.ts';
import { DEFINITIONS } from './testing/subjects.ts';

const { SCALESAFE_FIDELITY_OPERATIONS = '800', SCALESAFE_FIDELITY_SEED = '1' } = process.env;
const rounds = Math.ceil(Number(SCALESAFE_FIDELITY_OPERATIONS) / ROUND_LENGTH);
const firstSeed = Number(SCALESAFE_FIDELITY_SEED);
if (!(rounds > 0 && Number.isInteger(firstSeed) && firstSeed > 0)) {
  throw new Error('SCALESAFE_FIDELITY_OPERATIONS and SCALESAFE_FIDELITY_SEED must be positive whole numbers.');
}

async function withDefinitions(api) {
  for (const body of DEFINITIONS) {
    await must(api, { method: 'POST', path: '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', body });
  }
  return api;
}

const startFake = () => withDefinitions(createKubernetes({ clock: createVirtualClock(), random: seededRandom(1) }));

describe.skipIf(!hasBinaries())('the fake and a real kube-apiserver', () => {
  let real;
  const equal = {};
  const tally = (outcome) => {
    equal[outcome] = (equal[outcome] ?? 0) + 1;
  };

  beforeAll(async () => {
    real = await startLocalControlPlane();
    await withDefinitions(real.api);
    const served = async () =>
      (await real.api.call({ method: 'GET', path: `/apis/${DEFINITIONS[0].spec.group}/v1` })).body.resources;
    const expected = (await must(await startFake(), { method: 'GET', path: `/apis/${DEFINITIONS[0].spec.group}/v1` }))
      .resources;
    await vi.waitUntil(async () => (await served())?.length === expected.length, { timeout: 60_000 });
  });

  afterAll(async () => {
    await real?.stop();
    if (process.env.SCALESAFE_FIDELITY_OPERATIONS) console.table(Object.fromEntries(Object.entries(equal).sort()));
  });

  test.each(Array.from({ length: rounds }, (_, round) => firstSeed + round))('agree on seed %i', async (seed) => {
    const difference = await compareRound(await startFake(), real.api, seed, tally);
    expect(difference?.fake, JSON.stringify(difference && [difference.request, difference.messages])).toEqual(
      difference?.real,
    );
  });

  test('describe every resource of the fake alike, and the fake reports as unmodelled all that it lacks', async () => {
    const fake = await startFake();
    const { groups } = await must(real.api, { method: 'GET', path: '/apis' });
    for (const root of [
      '/api/v1',
      ...groups.flatMap(({ versions }) => versions.map(({ groupVersion }) => `/apis/${groupVersion}`)),
    ]) {
      const [ours, theirs] = await Promise.all([fake, real.api].map((api) => api.call({ method: 'GET', path: root })));
      const served = new Map(ours.body.resources?.map((resource) => [resource.name, resource]));
      for (const { storageVersionHash: _, ...resource } of theirs.body.resources) {
        const path = `${root}/${resource.namespaced ? 'namespaces/default/' : ''}${resource.name.replace('/', '/a/')}`;
        if (served.has(resource.name))
          expect(served.get(resource.name)).toEqual({ ...resource, verbs: resource.verbs.toSorted() });
        else
          expect((await fake.fetch(new Request(`http://cluster${path}`))).headers.has(UNMODELLED_HEADER), path).toBe(
            true,
          );
        served.delete(resource.name);
      }
      expect([...served.keys()]).toEqual([]);
    }
  });
});

describe('the comparison', () => {
  const tampered = async (tamper) => {
    const api = await startFake();
    return compareRound({ ...api, fetch: (request) => tamper(api, request) }, await startFake(), 1, () => {});
  };

  test('finds nothing between two equal servers', async () => {
    expect(await tampered((api, request) => api.fetch(request))).toBeUndefined();
  });

  test('notices a server that acts on a dry run', async () => {
    const difference = await tampered((api, request) =>
      api.fetch(new Request(request.url.replace('dryRun=All', ''), request)),
    );
    expect(difference.fake).not.toEqual(difference.real);
  });

  test("notices a server that ignores a watch's selector", async () => {
    const unfiltered = (url) => new Request(url.replace(/labelSelector=[^&]*/, ''));
    const difference = await tampered((api, request) =>
      api.fetch(request.url.includes('watch') ? unfiltered(request.url) : request),
    );
    expect(difference.request).toMatch(/^watch /);
  });
});
