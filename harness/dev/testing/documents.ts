import { readFileSync } from 'node:fs';
import { run } from '../../index.ts';
import { parseJournal } from '../../judge/journal-text.ts';
import { scratch } from './scratch.ts';

/** A contract that the reference passes: of three machines, the idle one goes. */
export function contract(changes = {}) {
  return {
    apiVersion: 'scalesafe/v1',
    kind: 'Contract',
    name: 'test/one',
    summary: 'A test.',
    role: 'autoscaler',
    given: { pools: { workers: { machines: [{ count: 2, load: 'pinned' }, { name: 'idle' }] } } },
    steps: ['settle'],
    ...changes,
  };
}

/** The start of a script: it finds the cluster's address, as `server`. */
export const SERVER = `import { readFileSync } from 'node:fs';
const { server } = JSON.parse(readFileSync(process.env.KUBECONFIG)).clusters[0].cluster;`;

/** The end of a script: it lists Nodes for ever, and does nothing else. */
export const POLL = `for (;;) {
  await fetch(server + '/api/v1/nodes').then((reply) => reply.text(), console.error);
  await new Promise((wake) => setTimeout(wake, 20));
}`;

/** Controller settings for a script that ends the run itself, so that no barrier times out first on a busy machine. */
export const PATIENT = { patience: '100s' };

/** The files of a controller that is this script. */
export function scripted(script, changes = {}) {
  const head = { apiVersion: 'scalesafe/v1', kind: 'Controller', name: 'script', role: 'autoscaler', platform: 'aws' };
  return {
    'main.mjs': script,
    'controller.yaml': { ...head, command: [process.execPath, './main.mjs'], patience: '2s', ...changes },
  };
}

/** Runs one contract through the library, and reads its journal and log back. */
export async function play(changes, options = {}, files = {}) {
  const at = scratch({ 'contract.yaml': contract(changes), ...files });
  const subject = 'controller.yaml' in files ? { controller: at('controller.yaml') } : { platform: 'aws' };
  const { results } = await run({ contracts: [at('contract.yaml')], out: at('out'), ...subject, ...options });
  const [result] = results;
  const read = (path) => readFileSync(at('out', path), 'utf8');
  const journal = parseJournal(read(result.journal), result.journal);
  const all = (type) => journal.events.filter((event) => event.type === type);
  return { ...result, at, events: journal.events, header: journal.header, all, logText: read(result.log) };
}
