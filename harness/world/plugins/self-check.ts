import { createRealClock } from '../../../fakes/time/real-clock.ts';
import type { OptionValues } from '../platforms/cloud-api.ts';
import type { Plugin } from './read-plugin.ts';
import { RULES } from './rules.ts';
import { createTestCloud } from './test-cloud.ts';

export interface Finding {
  rule: string;
  says: string;
  /** Absent if the rule holds. */
  problem?: string;
}

/** Tries each rule of the interface on a fresh cloud. Rejects with a `PluginError` if the plugin cannot even start. */
export async function selfCheck(plugin: Plugin, options: OptionValues = {}, rules = RULES): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { name: rule, says, check } of rules) {
    // The clock is real so that the check notices a plugin that wrongly changes things on timers of its own.
    const clock = createRealClock();
    const errors: Error[] = [];
    try {
      const testCloud = await createTestCloud(plugin, { clock, options, onViolation: (error) => errors.push(error) });
      await check(testCloud).catch((error) => errors.push(error));
      await testCloud.waitUntilIdle();
    } finally {
      clock.stop();
    }
    findings.push({ rule, says, ...(errors[0] && { problem: errors[0].message }) });
  }
  return findings;
}

export const formatFinding = ({ rule, says, problem }: Finding): string =>
  problem === undefined ? `OK     ${rule}  ${says}` : `BROKEN ${rule}  ${says}\n  ${problem}`;
