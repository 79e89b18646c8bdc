import { parseArgs } from 'node:util';
import type { Defect } from './defects/defect.ts';
import { asReplica } from './leader-election.ts';
import { loadRole } from './load-role.ts';
import { processEnvironment } from './process-environment.ts';

const USAGE =
  'usage: node main.js --role autoscaler|machine-controller|provisioner --platform NAME [--defect NAME] [--interval MS]';

function findDefect(defects: Defect[], name: string, platform: string): Defect {
  const available = defects.filter(({ platforms }) => platforms.includes(platform));
  const defect = available.find((each) => each.name === name);
  if (defect) return defect;
  const names = available.map((each) => each.name).join(', ') || 'none';
  throw new Error(`this role has no defect "${name}" on ${platform}; it has: ${names}`);
}

async function main() {
  const { role, platform, defect, interval } = parseArgs({
    options: {
      role: { type: 'string' },
      platform: { type: 'string' },
      defect: { type: 'string' },
      interval: { type: 'string', default: '200' },
    },
  }).values;
  if (!role || !platform) throw new Error('--role and --platform are required');
  if (!/^[1-9]\d{0,8}$/.test(interval)) throw new Error(`--interval takes a number of milliseconds, not "${interval}"`);

  const { run, defects } = await loadRole(role);
  const start = asReplica(role, defect === undefined ? { run } : findDefect(defects, defect, platform));
  await start(processEnvironment(Number(interval)), platform);
}

// There is nothing to shut down: a controller must be safe when it is killed at any point.
process.on('SIGTERM', () => process.exit(0));

main().catch((error) => {
  process.stderr.write(`${error instanceof Error ? error.message : error}\n${USAGE}\n`);
  process.exit(2);
});
