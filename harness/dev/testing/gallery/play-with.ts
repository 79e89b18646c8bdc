import { selectContracts } from '../../../contract/select-contracts.ts';
import { runContract } from '../../../runner/run-contract.ts';
import { start as startEmbedded } from '../../../world/clusters/embedded.ts';
import { referenceController } from '../../../world/controllers/reference.ts';
import { BUILT_IN_PLATFORMS } from '../../../world/platforms/built-in.ts';

const selections = new Map();

/** Runs a bundled contract against the in-process reference, whose `attach` is replaced by `attach(link, its own)`. */
export async function playWith(selector, platform, attach, conditions = {}) {
  if (!selections.has(selector)) selections.set(selector, selectContracts([selector]));
  const { entries, invariants } = selections.get(selector);
  const [{ contract }] = entries;
  const reference = await referenceController({ role: contract.role, platform });
  const controllers = [{ ...reference, attach: (link) => attach(link, reference.attach) }];
  const trial = { contract, invariants, controllers, platform: await BUILT_IN_PLATFORMS[platform]() };
  return runContract(trial, { cluster: await startEmbedded(), seed: 1, ...conditions });
}

/** The sound reference, which also does `act` once, as soon as it has been started. */
export const plus = (act) => async (link, attachReference) => {
  const attached = await attachReference(link);
  let acted = false;
  return {
    ...attached,
    async start() {
      await attached.start();
      if (!acted) act(link).catch((error) => link.onExit(error.stack));
      acted = true;
    },
  };
};
