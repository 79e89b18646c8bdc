import type { Contract } from '../../../contract/contract.ts';

/** The least share of their circumstances that two incidents must have in common to look alike. */
const ALIKE = 0.5;
const MOST = 3;

/** The incidents whose steps set up much the same circumstances as the draft's, the likest first. */
export function similarIncidents(draft: Contract, catalogue: Contract[], platform: string): Contract[] {
  const wanted = circumstancesOf(draft);
  const likeness = (incident: Contract) => {
    const own = circumstancesOf(incident);
    return [...own].filter((one) => wanted.has(one)).length / new Set([...own, ...wanted]).size;
  };
  return catalogue
    .filter(({ role, catches }) => role === draft.role && catches.some(({ platforms }) => platforms.includes(platform)))
    .filter((incident) => likeness(incident) >= ALIKE)
    .sort((a, b) => likeness(b) - likeness(a))
    .slice(0, MOST);
}

const WAITS = ['await', 'advance', 'settle', 'clear'];

/** Each fault and action of a contract, with the stage or the request that it acts on. */
function circumstancesOf({ steps }: Contract): Set<string> {
  const all = steps.flatMap((step) => (typeof step === 'string' ? [] : Object.entries(step)));
  return new Set(
    all
      .filter(([name]) => !WAITS.includes(name))
      .map(([name, args]) => {
        const { stage, request } = args as { stage?: string; request?: string | string[] };
        return `${name} ${stage ?? request ?? ''}`;
      }),
  );
}
