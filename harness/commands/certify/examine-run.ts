import { type Contract, type Invariant, titleOf } from '../../contract/contract.ts';
import { replicasNeededBy } from '../../contract/features-needed.ts';
import type { Journal } from '../../judge/journal.ts';
import { digestOf, parseJournal } from '../../judge/journal-text.ts';
import { judge } from '../../judge/judge.ts';
import type { Event } from '../../model/event.ts';
import { UsageError } from '../../model/usage-error.ts';
import { canonical, digestOfData } from './canonical.ts';
import { type CertifiedSubject, type FaultProof, journalPath, type RunRecord, type Setup } from './report.ts';
import { isSealed } from './seal.ts';

/** The run that a bundle must contain at one path. */
interface Slot {
  setup: Setup;
  subject: CertifiedSubject;
  contract: Contract;
  invariants: Invariant[];
  seed: number;
}

export interface Examined {
  record: RunRecord;
  /** A value that is equal for two runs if they have the same events. */
  fingerprint: string;
}

/** Judges a journal again. Throws a `UsageError` if it is not the whole journal of that very run. */
export function examineRun(slot: Slot, read: (path: string) => Buffer): Examined {
  const { setup, subject, contract, seed } = slot;
  const path = journalPath(subject.role, subject.platform.name, titleOf(contract), seed);
  const bytes = read(path);
  const text = bytes.toString();
  const journal = parseJournal(text, path);
  const flaw =
    mismatchIn(journal, slot) ??
    gapIn(journal.events) ??
    (isSealed(setup, text)
      ? undefined
      : 'its seal does not fit: it was edited, or made for a report that says otherwise');
  if (flaw) throw new UsageError(`${path}: ${flaw}.`);

  const { events } = journal;
  const { verdict, violations, aged } = judge(journal);
  const because = violations[0]?.because ?? events.at(-1)?.text?.split('\n')[0];
  const notes = [...new Set(events.flatMap(({ type, text }) => (type === 'note' && text) || []))];
  const record: RunRecord = {
    seed,
    verdict,
    ...(aged && { aged }),
    ...(because && { because }),
    faults: faultsIn(events),
    ...(notes.length > 0 && { notes }),
    journal: path,
    digest: digestOf(bytes),
  };
  return { record, fingerprint: digestOfData(events) };
}

/**
 * Finds what in a journal's header does not belong to the expected run. This is checked before judging, so that only
 * the suite's own expressions are ever evaluated.
 */
function mismatchIn({ header }: Journal, { setup, subject, contract, invariants, seed }: Slot): string | undefined {
  const facts = {
    contract: [titleOf(header.contract), titleOf(contract)],
    platform: [header.platform, subject.platform.name],
    controller: [header.controller, subject.controller.name],
    'number of replicas': [header.replicas ?? 1, replicasNeededBy(contract)],
    'second controller': [header.alongside?.controller ?? 'none', 'none'],
    cluster: [header.cluster, setup.cluster.name],
    seed: [header.seed, seed],
    time: [header.time, setup.runs.time],
  };
  for (const [fact, [found, wanted]] of Object.entries(facts)) {
    if (found !== wanted) return `its ${fact} is ${found}, not ${wanted}`;
  }
  if (canonical(header.contract) !== canonical(contract)) return 'its contract is not as it is in the suite';
  return canonical(header.invariants) === canonical(invariants) ? undefined : "its invariants are not the suite's";
}

function gapIn(events: Event[]): string | undefined {
  if (events.at(-1)?.type !== 'run.ended') return `it is cut: it stops at event ${events.length}`;
  let began = 0;
  for (const { type, seq, time, after } of events) {
    if (type === 'step') began = time;
    if (type === 'time.advanced' && after?.aged !== true && Number(after?.ms) > time - began)
      return `event ${seq} claims a wait of ${after?.ms} ms, but only ${time - began} ms passed`;
  }
  return undefined;
}

function faultsIn(events: Event[]): FaultProof[] {
  const proofs: FaultProof[] = [];
  for (const { type, seq, fault, after } of events) {
    if (type === 'fault.opened') proofs.push({ name: `${fault}`, kind: `${after?.kind}`, fired: 0 });
    const proof = proofs.findLast(({ name }) => name === fault);
    if (proof && type === 'fault.waived') proof.waived = true;
    if (proof && type === 'fault.fired')
      Object.assign(proof, { fired: proof.fired + 1, firstAt: proof.firstAt ?? seq });
  }
  return proofs;
}
