import { isDeepStrictEqual } from 'node:util';
import { seededRandom } from '../../../../../fakes/random.ts';
import { must } from '../../must.ts';
import { sentinel } from './contents.ts';
import { drawOperation } from './operations.ts';
import { createSide } from './side.ts';
import { collectionPath, subjectsFor } from './subjects.ts';

export const ROUND_LENGTH = 100;

/**
 * Sends one seed's operations to both servers, in a namespace of its own. Stops at the first difference, since all
 * after it would differ too. `tally` is told of everything that was found equal.
 */
export async function compareRound(fake, real, seed, tally) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const subjects = subjectsFor(pick);
  const namespace = `round-${seed}`;
  const sides = [createSide(fake), createSide(real)];
  const onBoth = (work) => Promise.all(sides.map(work));
  const watches = [];

  async function run(operation) {
    await onBoth(operation);
    const [ours, theirs] = sides.map((side) => side.take());
    if (ours.length > theirs.length)
      return { seed, request: ours.at(-1).request, fake: ours.at(-1).outcome, real: undefined };
    for (const [index, { request, reply, outcome }] of theirs.entries()) {
      if (!isDeepStrictEqual(ours[index]?.outcome, outcome)) {
        return {
          seed,
          request,
          fake: ours[index]?.outcome,
          real: outcome,
          messages: [ours[index]?.reply.message, reply.message],
        };
      }
      tally(
        [request.method, /\/(status|scale|binding|eviction)\b/.exec(request.path)?.[1], outcome.status]
          .filter(Boolean)
          .join(' '),
      );
    }
  }

  /** The watches are opened later by `open`, and so replay whatever has happened by then. */
  async function planWatches(selectors) {
    const openers = [];
    for (const subject of new Set(subjects)) {
      const path = collectionPath(subject, namespace);
      const lists = await Promise.all([fake, real].map((api) => must(api, { method: 'GET', path })));
      for (const selector of selectors(subject)) {
        const from = (index) => `${path}?${selector}&resourceVersion=${lists[index].metadata.resourceVersion}`;
        openers.push(async () =>
          watches.push({
            request: `${path}?${selector}`,
            pair: await onBoth((side, index) => side.watch(from(index))),
          }),
        );
      }
    }
    return () => Promise.all(openers.map((open) => open()));
  }

  try {
    const body = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } };
    let difference = await run((side) => side.call({ method: 'POST', path: '/api/v1/namespaces', body }));
    const openLive = await planWatches(({ kind }) => [
      '',
      'labelSelector=tier%3Dweb',
      ...(kind === 'Pod' ? ['fieldSelector=spec.nodeName%3Dn1'] : []),
    ]);
    await openLive();

    let openResumed;
    for (let step = 0; step < ROUND_LENGTH && !difference; step++) {
      if (step === ROUND_LENGTH / 2) openResumed = await planWatches(() => ['labelSelector=tier']);
      difference = await run(drawOperation(pick, pick(subjects), namespace));
    }
    if (difference) return difference;
    await openResumed();
    for (const subject of new Map(subjects.map((subject) => [subject.kind, subject])).values()) {
      const call = { method: 'POST', path: collectionPath(subject, namespace), body: sentinel(subject) };
      await Promise.all([fake, real].map((api) => must(api, call)));
    }
    for (const { request, pair } of watches) {
      const [ours, theirs] = await Promise.all(pair.map((watch) => watch.readAll()));
      for (const [index, event] of theirs.entries()) {
        if (!isDeepStrictEqual(ours[index], event))
          return { seed, request: `watch ${request}`, fake: ours[index], real: event };
        tally(`watch ${event.type}`);
      }
    }
  } finally {
    await Promise.all(watches.flatMap(({ pair }) => pair.map((watch) => watch.close())));
    await removeNodes(real);
  }
}

/** Nodes lie in no namespace, so the next round would see them. */
async function removeNodes(api) {
  const { items } = await must(api, { method: 'GET', path: '/api/v1/nodes' });
  for (const { metadata } of items) {
    const path = `/api/v1/nodes/${metadata.name}`;
    await must(api, {
      method: 'PATCH',
      path,
      contentType: 'application/merge-patch+json',
      body: { metadata: { finalizers: null } },
    });
    await must(api, { method: 'DELETE', path }, [404]);
  }
}
