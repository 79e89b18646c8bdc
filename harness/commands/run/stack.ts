import { ROLES } from '../../model/event.ts';
import { MOST_REPLICAS } from '../../model/process-name.ts';
import { UsageError } from '../../model/usage-error.ts';
import type { Controller } from '../../world/controllers/controller.ts';
import {
  REFERENCE_PLATFORMS,
  REFERENCE_PROCESS,
  referenceController,
  selectsReference,
} from '../../world/controllers/reference.ts';
import type { StackOptions, Subject, SubjectOptions } from './subject.ts';

/** Resolves the flags of one controller that has a file. */
type Resolve = (options: SubjectOptions) => Promise<Subject>;

/** Gives the subjects their replicas and the controller alongside. Of the reference's, those that it does not fit are dropped. */
export async function withStack(subjects: Subject[], options: SubjectOptions, resolve: Resolve): Promise<Subject[]> {
  const { replicas } = options;
  if (replicas !== undefined) checkReplicas(replicas, subjects);
  const stacked = await withAlongside(subjects, options, resolve);
  return replicas === undefined ? stacked : stacked.map((subject) => ({ ...subject, replicas }));
}

/** For a command that runs each contract exactly as it is written. */
export function refuseStack(options: StackOptions, because: string): void {
  const { alongside, alongsideBinary, alongsideCrds, replicas } = options;
  const flags = { alongside, 'alongside-binary': alongsideBinary, 'alongside-crds': alongsideCrds, replicas };
  const [given] = Object.entries(flags).find(([, value]) => value !== undefined) ?? [];
  if (given) throw new UsageError(`--${given} is refused: ${because}. Remove it, or use \`scalesafe run\`.`);
}

function checkReplicas(replicas: number, subjects: Subject[]) {
  if (!Number.isInteger(replicas) || replicas < 1 || replicas > MOST_REPLICAS)
    throw new UsageError(`--replicas: give a whole number from 1 to ${MOST_REPLICAS}.`);
  const lone = subjects.find(({ controller }) => !controller.features.includes('leader-election'));
  if (replicas > 1 && lone) {
    throw new UsageError(
      `--replicas: the controller "${lone.controller.name}" does not say that it elects a leader. In its file, list the flags ` +
        'that turn election on under `argsIfReplicated`, or add `leader-election` to `features` if it needs none.',
    );
  }
}

async function withAlongside(subjects: Subject[], options: SubjectOptions, resolve: Resolve): Promise<Subject[]> {
  const { alongside: name, alongsideBinary: binary, alongsideCrds: crds, cluster } = options;
  if ((name === undefined || selectsReference(name)) && (binary ?? crds) !== undefined)
    throw new UsageError(
      `--alongside-${binary === undefined ? 'crds' : 'binary'} needs --alongside, with a preset or a file.`,
    );
  if (name === undefined || subjects.length === 0) return subjects;

  const real = selectsReference(name)
    ? undefined
    : await resolve({ controller: name, binary, crds, cluster }).catch(reword);
  const stacked: Subject[] = [];
  for (const subject of subjects) {
    const alongside = real ? real.controller : await referenceBeside(subject, name);
    const fits = alongside?.platform === subject.platform.name && alongside.role !== subject.controller.role;
    if (fits) stacked.push({ ...subject, alongside });
  }
  if (stacked.length > 0) return stacked;
  throw new UsageError(`--alongside: ${whyNotBeside(subjects, real?.controller)}`);
}

async function referenceBeside({ controller, platform }: Subject, name: string): Promise<Controller | undefined> {
  const role = ROLES.find(
    (one) =>
      one !== controller.role && platform.roles.includes(one) && REFERENCE_PLATFORMS[one].includes(platform.name),
  );
  // Only a machine controller works below an autoscaler. Any other pair would be two owners of the same machines.
  if (![role, controller.role].includes('machine-controller')) return undefined;
  return role && referenceController({ role, platform: platform.name, asProcess: name === REFERENCE_PROCESS });
}

function whyNotBeside(subjects: Subject[], other: Controller | undefined): string {
  const platforms = [...new Set(subjects.map(({ platform }) => platform.name))];
  if (!other) return `the reference has no other role on ${platforms.join(' or ')}. Remove the flag.`;
  if (!platforms.includes(other.platform))
    return `"${other.name}" is for ${other.platform}, and the controller under test for ${platforms.join(' or ')}. Both must be for one platform.`;
  return `"${other.name}" has the role ${other.role}, which is the one under test. Name a controller of another role, or use --replicas.`;
}

/** The checks of a controller are the same in both places, but their advice must name the flags of this one. */
function reword(error: unknown): never {
  if (!(error instanceof UsageError)) throw error;
  const message = error.message.replace(' or --image NAME', '').replace(/^--controller\b/, '--alongside');
  throw new UsageError(message.replace(/(?<=^|Add )--(binary|crds)\b/g, '--alongside-$1'));
}
