import type { Command } from 'commander';
import {
  CLUSTER_NAMES,
  type ClusterName,
  type ClusterSettings,
  checkCluster,
} from '../../world/clusters/start-cluster.ts';
import { finish, print, printJson } from '../console.ts';
import { addClusterSettings, clusterFlag, type Format, formatFlag } from '../flags.ts';

interface DoctorFlags extends ClusterSettings {
  cluster?: ClusterName;
  format: Format;
}

interface Check {
  name: string;
  usable: boolean;
  detail: string;
}

async function checkClock(): Promise<Check> {
  const obstacle = await (await import('../../world/time/fast-forward/clock-obstacle.ts')).systemObstacle();
  const detail = obstacle
    ? `every program gets aged time, because ${obstacle}`
    : 'the clock for Go programs; other programs, and containers, get aged time';
  return { name: 'fast-forward', usable: !obstacle, detail };
}

export function addDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .description('Say which clusters and clocks can be used here, and how to get the others. It changes nothing.')
    .addOption(clusterFlag('check only this one, and exit with 2 if it cannot be used'));
  addClusterSettings(command)
    .addOption(formatFlag())
    .action(async ({ cluster, format, ...settings }: DoctorFlags) => {
      const names = cluster ? [cluster] : CLUSTER_NAMES;
      const checks: Check[] = await Promise.all(names.map((name) => checkCluster({ ...settings, name })));
      if (!cluster) checks.push(await checkClock());
      const width = Math.max(...checks.map(({ name }) => name.length));
      if (format === 'json') printJson(checks);
      else {
        for (const { name, usable, detail } of checks)
          print(`${usable ? 'yes' : 'no '}  ${name.padEnd(width)}  ${detail}`);
      }
      finish(cluster && !checks[0]?.usable ? 2 : 0);
    });
}
