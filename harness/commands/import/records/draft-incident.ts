import type { Given } from '../../../contract/given.ts';
import type { Document } from '../../explore/document.ts';
import type { Signs } from './find-signs.ts';

type Step = Record<string, unknown>;

export interface Draft {
  document: Document;
  /** What in the records each part of the draft stands for. */
  reasons: string[];
}

/** One sign as steps: the faults to open at the start, what to do while they are open, and why. */
interface Part {
  reason: string;
  open?: Step[];
  meanwhile?: Step[];
}

const HORIZON = { advance: 'horizon' };

/** Drafts a contract that puts a controller in the circumstances that the records show, and expects no harm. */
export function draftIncident(signs: Signs, platform: string, given?: Given): Draft {
  const { pool, size, chosen, raised, othersChange } = signs;
  // The export may be younger than the outage, so settings that an operator changes in answer to one are left out.
  const {
    desired,
    protected: _,
    suspended,
    terminationHook,
    ...settings
  } = given?.pools[pool] ?? ({} as Partial<Given['pools'][string]>);
  const busy = Math.max(0, size - chosen.length);
  const parts = partsOf(signs, platform, settings.serves ?? pool);
  const machines = [...(busy > 0 ? [{ count: busy, load: 'pinned' }] : []), ...chosen.map((name) => ({ name }))];
  const min = Math.min(settings.min ?? 1, busy);
  const max = Math.max(settings.max ?? 0, size + raised + Math.max(0, othersChange) + 1);
  const document = {
    apiVersion: 'scalesafe/v1',
    kind: 'Contract',
    name: 'imported/incident',
    summary: `In the circumstances that the records show, ${pool} loses no busy machine.`,
    role: 'autoscaler',
    requires: [...(signs.shortage ? ['async-launch'] : []), ...(chosen.length > 0 ? ['targeted-delete'] : [])],
    given: { pools: { [pool]: { ...settings, min, max, machines } } },
    steps: [
      ...parts.flatMap(({ open = [] }) => open),
      ...parts.flatMap(({ meanwhile = [] }) => meanwhile),
      HORIZON,
      'settle',
    ],
    // An operator who lowers the pool takes busy machines by right, so the invariants alone judge that case.
    expect:
      othersChange < 0
        ? []
        : [
            {
              on: 'machine.deleting',
              never: "machine.pods.exists(pod, pod.load == 'pinned')",
              because: 'Nothing that happened called for the removal of a busy machine.',
            },
          ],
  };
  return { document: document as Document, reasons: parts.map(({ reason }) => reason) };
}

function partsOf(signs: Signs, platform: string, workload: string): Part[] {
  const { pool, size, chosen, raised, shortage, lateLaunch, stall, refusal, othersChange } = signs;
  const parts: (Part | false | undefined)[] = [
    shortage && {
      reason: 'A request for more machines went unmet.',
      open: [{ capacity: { pool, as: 'shortage' } }],
    },
    raised > 0 && {
      reason: `The autoscaler asked for ${raised} more, so as many pods are taken to have been pending.`,
      meanwhile: [{ workload: { add: raised, for: workload } }, ...(shortage ? [{ await: { held: 'shortage' } }] : [])],
    },
    lateLaunch && {
      reason: 'A machine launched between a read of the pool and the write that lowered it.',
      open: [
        {
          hold:
            lateLaunch === 'read'
              ? { request: 'pool.read', at: 'after', when: 'faults.shortage.fired > 0', as: 'race' }
              : { request: 'pool.lower', pool, at: 'before', as: 'race' },
        },
      ],
      meanwhile: [
        { await: { held: 'race', orAfter: 'horizon' } },
        { machine: { launch: 'late', pool } },
        { await: 'machines.late.pods.size() > 0' },
        { clear: 'race' },
      ],
    },
    refusal && {
      reason: `A write to the pool was refused with ${refusal.status}.`,
      open: [{ reject: { ...refusal, as: 'refusal', optional: true } }],
    },
    signs.lostReply && {
      reason: 'A write to the pool timed out or has no recorded answer, and may have taken effect.',
      open: [{ hold: { request: 'pool.lower', at: 'after', end: 'error', for: '0s', as: 'reply', optional: true } }],
    },
    chosen.length > 0 && {
      reason: `The autoscaler chose to remove ${chosen.join(', ')}. Every other machine is taken to have been busy.`,
      meanwhile: [{ await: { until: `pools['${pool}'].desired < ${size + raised}`, orAfter: 'horizon' } }],
    },
    othersChange !== 0 && {
      reason: `Somebody else changed the size by ${othersChange}.`,
      meanwhile: [{ scale: { pool, by: othersChange } }],
    },
    signs.restart && {
      reason: "Another process took over the autoscaler's lease.",
      open: !stall && chosen.length > 0 ? [{ stall: { stage: 'reconcile', pool, as: 'unfinished' } }] : [],
      meanwhile: [{ await: { loops: 1 } }, { process: 'restart' }],
    },
    stall && {
      reason:
        stall.stage === 'reconcile'
          ? `The platform did not act on the choice of ${stall.machine} for minutes.`
          : `No record shows the removal of ${stall.machine} ending for minutes.`,
      open: [{ stall: { ...(stall.stage === 'reconcile' ? { stage: stall.stage } : stall), as: 'outage' } }],
    },
    // On AWS a machine is removed by name, and a size is written only to ask for more or to take that back.
    signs.unexplained &&
      platform === 'aws' && {
        reason:
          'A size was written that no removal explains. It may be a scale-up from a wrong count, so a pod is added.',
        meanwhile: [HORIZON, { workload: { add: 1, for: workload } }],
      },
  ];
  return parts.filter((part) => !!part);
}
