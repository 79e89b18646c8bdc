import { beforeAll, describe, expect, test } from 'vitest';
import { titleOf } from './contract/contract.ts';
import { selectContracts } from './contract/select-contracts.ts';
import { GALLERY, IN_PLACE_OF_EVICTION } from './dev/testing/gallery/acts.ts';
import { aim, connect } from './dev/testing/gallery/clients.ts';
import { HABITS, honestAutoscaler } from './dev/testing/gallery/honest-autoscaler.ts';
import { playWith, plus } from './dev/testing/gallery/play-with.ts';

/** The contract with the least to expect in each role, where an act is the most likely to go unnoticed. */
const PLAINEST = {
  autoscaler: 'idempotent-delete/healthy',
  'machine-controller': 'priority-order/marked-while-healthy[oldest]',
};

/** Trying every act in every contract takes minutes, so SCALESAFE_GALLERY must ask for it: `all`, or some selectors. */
function contractsFor(role) {
  const wanted = process.env.SCALESAFE_GALLERY;
  const contracts = wanted
    ? selectContracts(wanted === 'all' ? [] : wanted.split(' ')).entries.map(({ contract }) => contract)
    : [];
  return new Set([PLAINEST[role], ...contracts.filter((contract) => contract.role === role).map(titleOf)]);
}

test('a run that is otherwise perfect is inconclusive after one unmodelled write, which it names', async () => {
  const act = async (link) => {
    const { cluster, set } = await aim(link, 'cluster-api');
    await cluster.patch(set, { metadata: { annotations: { 'cluster.x-k8s.io/paused': '' } } });
  };
  expect((await playWith(PLAINEST.autoscaler, 'cluster-api', plus(act))).judgement).toMatchObject({
    verdict: 'inconclusive',
    message: expect.stringMatching(/patch machinesets.* which changes metadata.annotations\[cluster.x-k8s.io\/paused]/),
  });
});

test.each(['cluster-api', 'rancher'])('on %s, a Machine may not be unmarked with its hook left on', async (name) => {
  const act = async (link) => {
    const { platformApi, machine } = await aim(link, name);
    const annotate = (annotations) => platformApi.patch(machine, { metadata: { annotations } });
    await annotate({
      'cluster.x-k8s.io/delete-machine': 'yes',
      'pre-drain.delete.hook.machine.cluster.x-k8s.io/a': 'b',
    });
    await annotate({ 'cluster.x-k8s.io/delete-machine': null });
  };
  expect((await playWith(PLAINEST.autoscaler, name, plus(act))).judgement).toMatchObject({
    verdict: 'inconclusive',
    message: expect.stringMatching(/which leaves metadata.annotations\[pre-drain/),
  });
});

const settings = GALLERY.flatMap(([role, platforms, acts]) => platforms.map((platform) => [role, platform, acts]));

describe.each(settings)('the reference %s on %s', (role, platform, acts) => {
  // For each contract that the sound reference passes, the machines that go anyway. Ending one of those is no harm.
  const leavingIn = new Map();

  beforeAll(async () => {
    for (const contract of contractsFor(role)) {
      const { judgement, journal } = await playWith(
        contract,
        platform,
        plus((link) => aim(link, platform)),
      );
      const leaving = journal.events.filter(({ type }) => type === 'machine.deleting').map(({ machine }) => machine);
      if (judgement.verdict === 'pass') leavingIn.set(contract, leaving);
    }
    expect([...leavingIn.keys()], 'the contracts that it passes when it only looks').toContain(PLAINEST[role]);
  }, 0);

  test.each(Object.entries(acts))('does not pass if it also %s', async (_title, act) => {
    const escapes = [];
    for (const [contract, leaving] of leavingIn) {
      let acted = false;
      const aimAndAct = async (link) => {
        const aimed = await aim(link, platform, leaving);
        acted = aimed !== undefined;
        if (acted) await act(aimed);
      };
      // A run that has named a write can no longer pass, as the first test shows, so the rest of it is skipped.
      const named = new AbortController();
      const onEvent = ({ after }) => after?.unmodelled === 'scaling' && named.abort();
      const { judgement } = await playWith(contract, platform, plus(aimAndAct), { onEvent, signal: named.signal });
      const { verdict, message } = judgement;
      // A run that only breaks or gets stuck has not caught the act, because it tells the user nothing of it.
      const caught = verdict === 'fail' || named.signal.aborted;
      if (!caught && (acted || contract === PLAINEST[role])) escapes.push(`${contract}: ${verdict} ${message}`);
    }
    expect(escapes).toEqual([]);
  });
});

describe.each([
  ['idempotent-delete/drains-first', 'aws'],
  ['rollout-only-new/waits-for-drain', 'gardener'],
])('in %s on %s, the reference', (contract, platform) => {
  test.each(Object.entries(IN_PLACE_OF_EVICTION))('fails if it %s in place of evicting it', async (_title, endPod) => {
    const attach = (link, attachReference) =>
      attachReference({
        ...link,
        async cluster(request) {
          const pod = /\/pods\/([^/]+)\/eviction/.exec(request.url)?.[1];
          if (!pod) return link.cluster(request);
          const reply = await endPod(await connect(link, platform), pod);
          return Response.json(reply, { status: reply.code });
        },
      });
    expect((await playWith(contract, platform, attach)).judgement.verdict).toBe('fail');
  });
});

describe.each(Object.entries(HABITS))('an honest autoscaler that %s', (_title, habit) => {
  test.each(['healthy', 'drains-first', 'slow-teardown'])('passes %s', async (contract) => {
    const { judgement } = await playWith(`idempotent-delete/${contract}`, 'cluster-api', honestAutoscaler(habit));
    expect(judgement).toMatchObject({ verdict: 'pass', message: '' });
  });
});
