import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createKubernetes } from '../../../../fakes/kubernetes/create-kubernetes.ts';
import { PROTOBUF } from '../../../../fakes/kubernetes/protobuf/decode-protobuf.ts';
import { messageOfKind } from '../../../../fakes/kubernetes/protobuf/schema.ts';
import { readBody } from '../../../../fakes/kubernetes/read-body.ts';
import { BUILT_IN } from '../../../../fakes/kubernetes/server/kinds/built-in.ts';
import { sampleOf } from '../../../../fakes/kubernetes/server/testing/samples.ts';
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

  const event = {
    eventTime: '2020-01-02T03:04:05.000678Z',
    reportingController: 'a.example/a',
    reportingInstance: 'a',
  };
  const readable = BUILT_IN.filter(({ apiVersion, kind }) => messageOfKind(apiVersion, kind)).map(sampleOf);
  readable.push({
    path: '/apis/events.k8s.io/v1/namespaces/default/events',
    body: { metadata: { name: 'new' }, ...event, action: 'Test', reason: 'Tested', type: 'Normal', note: 'a' },
  });

  test.each(readable)('read the protobuf of $path as the same object', async ({ path, body }) => {
    const { metadata } = await must(real.api, { method: 'POST', path, body });
    const object = `${path}/${metadata.name}`;
    onTestFinished(() => must(real.api, { method: 'DELETE', path: object }));
    for (const part of path.endsWith('/deployments') ? [object, `${object}/scale`] : [object]) {
      const reply = await real.api.fetch(new Request(`http://cluster${part}`, { headers: { accept: PROTOBUF } }));
      const json = JSON.stringify(await must(real.api, { method: 'GET', path: part }));
      const withoutNulls = JSON.parse(json, (_, value) => value ?? undefined);
      expect(readBody(new Uint8Array(await reply.arrayBuffer()), PROTOBUF)).toEqual(withoutNulls);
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
