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

export function addDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .description('Say which clusters can be used here, and how to get the others. It starts and changes nothing.')
    .addOption(clusterFlag('check only this one, and exit with 2 if it cannot be used'));
  addClusterSettings(command)
    .addOption(formatFlag())
    .action(async ({ cluster, format, ...settings }: DoctorFlags) => {
      const names = cluster ? [cluster] : CLUSTER_NAMES;
      const checks = await Promise.all(names.map((name) => checkCluster({ ...settings, name })));
      const width = Math.max(...names.map((name) => name.length));
      if (format === 'json') printJson(checks);
      else {
        for (const { name, usable, detail } of checks)
          print(`${usable ? 'yes' : 'no '}  ${name.padEnd(width)}  ${detail}`);
      }
      finish(cluster && !checks[0]?.usable ? 2 : 0);
    });
}
