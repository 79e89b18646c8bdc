import { z } from 'zod';
import { parametersSchema } from '../../contract/contract.ts';
import { apiVersion, name } from '../../contract/terms.ts';
import type { Verdict } from '../../judge/judge.ts';
import { CLOCK_MODES } from '../../model/clock-mode.ts';
import { ROLES } from '../../model/event.ts';

// The format of a bundle. `verify` derives the results, the page and the badge again and compares, so within one
// apiVersion nothing that they hold may change, wording included.

export const FILES = { report: 'conformance.yaml', suite: 'suite.json', page: 'README.md', badge: 'badge.svg' };
const MAX_REPEATS = 100;

const text = z.string();
const texts = z.array(text);
const digest = text.regex(/^sha256:[0-9a-f]{64}$/, 'this is not a digest.');
const version = text.regex(/^[\w.+-]+$/, 'this is not a version.');
const file = z.strictObject({ name: text, digest });

const subjectSchema = z.strictObject({
  role: z.enum(ROLES),
  platform: z.strictObject({
    name,
    features: texts,
    options: z.record(text, z.unknown()),
    plugin: file.optional(),
  }),
  controller: z.strictObject({
    name: text,
    features: texts,
    /** Absent for the bundled reference, which the harness's version identifies. */
    program: z
      .strictObject({
        binary: file.optional(),
        image: file.extend({ repoDigests: texts }).optional(),
        /** Files that its arguments name, such as the script of an interpreter. */
        arguments: z.array(file),
        importsUncovered: z.literal(true).optional(),
        flags: texts,
        env: z.record(text, text),
        files: z.record(text, text),
        crds: digest.optional(),
        loop: z.unknown(),
        quietLoops: z.int(),
        horizon: text.optional(),
      })
      .optional(),
  }),
  /** The contracts of the profile's role that need a feature which the subject lacks. */
  unsupported: texts,
});

/**
 * What was run, and how. This is the part of a report that cannot be derived from the journals, so each is sealed to
 * it.
 */
export const setupSchema = z.strictObject({
  apiVersion,
  kind: z.literal('ConformanceReport'),
  date: text,
  implementation: z.strictObject({
    vendor: text.optional(),
    product: text,
    version: text.optional(),
    url: text.optional(),
    contact: text.optional(),
  }),
  suite: z.strictObject({ version, digest }),
  harness: z.strictObject({ version }),
  cluster: z.strictObject({ name: text, version: text }),
  runs: z.strictObject({ repeat: z.int().min(1).max(MAX_REPEATS), seed: z.int(), time: z.enum(CLOCK_MODES) }),
  filter: z.strictObject({ arguments: texts, selected: texts }).optional(),
  set: parametersSchema.optional(),
  baseline: z.array(z.strictObject({ contract: text, platform: text, verdict: text, reason: text })).optional(),
  subjects: z.array(subjectSchema).min(1).max(32),
});

export type Setup = z.infer<typeof setupSchema>;
export type CertifiedSubject = z.infer<typeof subjectSchema>;

export interface FaultProof {
  name: string;
  kind: string;
  fired: number;
  /** The event at which the fault first fired. */
  firstAt?: number;
  /** The controller never sent the request, and the contract allows the run to go on without the fault. */
  waived?: true;
}

export interface RunRecord {
  seed: number;
  verdict: Verdict;
  aged?: true;
  /** The reason of the first expectation that was broken, or what ended the run early. */
  because?: string;
  faults: FaultProof[];
  notes?: string[];
  journal: string;
  digest: string;
}

export interface ContractRecord {
  name: string;
  /** The worst verdict among the contract's runs, or `skipped` if the filter left the contract out. */
  verdict: Verdict | 'skipped';
  flaky?: true;
  /** The invariants that the contract itself leaves out, each with its reason. */
  without?: Record<string, string>;
  runs: RunRecord[];
}

export const RESULTS = ['failure', 'partial', 'success'] as const;
type PartResult = (typeof RESULTS)[number];

export interface Part {
  result: PartResult;
  statistics: Record<string, number>;
  /** Everything that rules out `success`. */
  reasons: string[];
  contracts: ContractRecord[];
}

export interface Profile {
  name: string;
  core: Part;
  /** Absent if the subject has the features for no such contract. */
  extended?: Part;
  unsupported: { name: string; needs: string[] }[];
}

export interface ConformanceReport extends Setup {
  profiles: Profile[];
}

export const profileName = (role: string, platform: string): string => `${role}/${platform}`;

export function journalPath(role: string, platform: string, title: string, seed: number): string {
  return `journals/${profileName(role, platform)}/${title.replace(/\[(.*)\]$/, '.$1')}.${seed}.jsonl`;
}

export function worstOf(parts: (Part | undefined)[]): PartResult | undefined {
  return RESULTS.find((result) => parts.some((part) => part?.result === result));
}
