import { UsageError } from '../../model/usage-error.ts';
import { type CertifiedSubject, FILES, profileName } from './report.ts';
import type { Rules, Suite } from './suite.ts';

/** The titles of a role's contracts, each in one of three lists. */
interface Membership {
  core: string[];
  extended: string[];
  unsupported: string[];
}

/** For a built-in platform the suite says what is core, so no option and no edit of the report can shrink it. */
export function membershipOf(suite: Suite, { contracts }: Rules, subject: CertifiedSubject): Membership {
  const { role, platform, controller } = subject;
  const name = profileName(role, platform.name);
  const titles = [...contracts].filter(([, contract]) => contract.role === role).map(([title]) => title);
  const metBy = (features: string[], title: string) =>
    !contracts.get(title)?.alongside && (suite.needs[title] ?? []).every((feature) => features.includes(feature));
  const fail = (cause: string) => new UsageError(`${FILES.report}: ${name}: ${cause}.`);

  const isBuiltIn = Object.keys(suite.profiles).some((other) => other.endsWith(`/${platform.name}`));
  if (platform.plugin && isBuiltIn) throw fail('a plugin cannot have the name of a built-in platform');
  const own = platform.plugin ? titles.filter((title) => metBy(platform.features, title)) : suite.profiles[name];
  if (!own) throw fail('the suite has no such profile, and no plugin is named');
  const dodged = subject.unsupported.find((title) => metBy([...platform.features, ...controller.features], title));
  if (dodged) throw fail(`${dodged} is given as unsupported, but the features that it needs are declared`);

  const core = titles.filter((title) => own.includes(title) && contracts.get(title)?.level === 'required');
  const unsupported = titles.filter((title) => !own.includes(title) && subject.unsupported.includes(title));
  const extended = titles.filter((title) => !core.includes(title) && !unsupported.includes(title));
  return { core, extended, unsupported };
}
