import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../model/usage-error.ts';
import { writeWhole } from '../../system/files/write-whole.ts';
import { loadControllerFile } from '../../world/controllers/controller-file.ts';
import { controllerText } from './controller/controller-text.ts';
import { findControllers } from './controller/find-controllers.ts';
import { timersOf } from './controller/horizon.ts';
import { OPTION_TAGS } from './fleet/auto-scaling-groups.ts';
import { type ImportedFleet, importFleet } from './fleet/import-fleet.ts';
import { importTimeline } from './import-timeline.ts';
import type { Imported } from './imported.ts';
import { ofKind } from './input/kinds.ts';
import { placeOf } from './input/record.ts';
import { createNames } from './names.ts';
import { readInputs } from './read-inputs.ts';

export interface ImportOptions {
  out: string;
  keepNames?: boolean;
}

const WANTED =
  'Give the Deployment or Pod of cluster-autoscaler, Karpenter, the Cluster API manager or machine-controller-manager; ' +
  'Auto Scaling groups, NodePools, a Rancher Cluster or MachineDeployments; or CloudTrail events, scaling activities or an audit log.';

/** Turns the user's files into ours. It writes all of them, or none if the input is bad or one of them exists. */
export async function importFiles(
  paths: readonly string[],
  { out, keepNames }: ImportOptions,
): Promise<{ files: string[]; notes: string[] }> {
  const { records, notes: losses } = await readInputs(paths);
  const names = createNames({ keep: keepNames });
  const controllers = findControllers(records);
  const manager = controllers[0] && { ...loadControllerFile(controllers[0].preset), flags: controllers[0].flags };
  const fleet = importFleet(records, names, manager);

  const parts = controllers.map((found, index): Imported => {
    const file = index === 0 ? 'controller.yaml' : `controller-${index + 1}.yaml`;
    const { text, notes } = controllerText(found, timersOfPools(fleet));
    return {
      files: { [file]: text },
      notes: [`${file}: ${found.preset}, from ${placeOf(found.record)}.`, ...indent(notes)],
    };
  });
  if (fleet) {
    const pools = Object.keys(fleet.given.pools).join(', ');
    parts.push({
      files: { 'fleet.yaml': fleet.text },
      notes: [`fleet.yaml: ${pools}, on ${fleet.platform}.`, ...indent(fleet.notes)],
    });
  }
  if (ofKind(records, 'cloudtrail', 'activity', 'audit').length > 0)
    parts.push(
      await importTimeline({
        records,
        names,
        given: fleet?.given,
        platform: fleet?.platform ?? manager?.platform,
        out,
      }),
    );
  if (parts.length === 0) throw new UsageError(`${paths.join(', ')}: there is nothing to import. ${WANTED}`);

  const notes = [...parts.flatMap((part) => part.notes), ...losses];
  if (!fleet && ofKind(records, 'node', 'nodeClaim').length > 0)
    notes.push(
      'The Nodes give no fleet without their pools. Add the groups, the NodePools, the Rancher Cluster or the MachineDeployments.',
    );
  const files: Record<string, string> = Object.assign({}, ...parts.map((part) => part.files));
  if (!keepNames && names.entries().length > 0) {
    files['names.txt'] = names
      .entries()
      .map(([name, real]) => `${name}\t${real.join(' ')}\n`)
      .join('');
    notes.push('names.txt gives the real name for each made-up one. Leave it out when you share the folder.');
  }
  if (files['incident.yaml'] && files['controller.yaml']) {
    const command = `scalesafe repro ${join(out, 'incident.yaml')} --controller ${join(out, 'controller.yaml')}`;
    notes.push(`To try the draft on your release: ${command} --binary PATH`);
  } else if (files['incident.yaml']) {
    notes.push(`To try the draft: scalesafe repro ${join(out, 'incident.yaml')} --controller PRESET --binary PATH`);
  }
  const taken = Object.keys(files).find((file) => existsSync(join(out, file)));
  if (taken)
    throw new UsageError(`${join(out, taken)} exists already, so nothing was written. Name another folder with --out.`);
  for (const [file, text] of Object.entries(files)) await writeWhole(join(out, file), text);
  return { files: Object.keys(files).map((file) => join(out, file)), notes };
}

const indent = (lines: string[]) => lines.map((line) => `  ${line}`);

function timersOfPools(fleet?: ImportedFleet) {
  return Object.values(fleet?.given.pools ?? {}).flatMap(({ tags = {} }) =>
    timersOf(Object.entries(tags).map(([key, value]) => ({ name: `the tag ${key.slice(OPTION_TAGS.length)}`, value }))),
  );
}
