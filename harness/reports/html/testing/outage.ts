import { readFileSync } from 'node:fs';
import { bundled } from '../../../system/files/bundled.ts';

const STORED = bundled('fixtures/stored/v1/shard-1/runs/stored/stall.short.rancher.jsonl');

/**
 * The journal of a made-up outage. The controller lowers a pool by one every 30 seconds, which breaks the contract the
 * second time, and at the very end all machines but one are deleted. `after` may add events before the run ends.
 */
export function outage({ pool = 'workers', size = 25, request = () => ({}), after = (_add) => {} } = {}) {
  const stored = JSON.parse(readFileSync(STORED, 'utf8').split('\n')[0]);
  const expect = [{ always: `pools['${pool}'].desired >= ${size - 1}`, because: 'The pool may shrink by one.' }];
  const header = { ...stored, contract: { ...stored.contract, expect }, invariants: [] };
  const events = [];
  const add = (event, wait = 0) =>
    events.push({ seq: events.length + 1, time: (events.at(-1)?.time ?? 0) + wait, actor: 'scenario', ...event });
  const machines = Array.from({ length: size }, (_, index) => `${pool}-${index + 1}`);
  const controller = { actor: 'controller', role: 'autoscaler', pool };

  add({ type: 'pool.created', pool, after: { desired: size, min: 1, max: size } });
  for (const machine of machines) add({ type: 'machine.created', pool, machine, after: { phase: 'Running' } });
  add({ type: 'run.started' });
  add({ type: 'fault.opened', fault: `${pool}-outage`, after: { kind: 'stall' } });
  for (let desired = size - 1; desired >= 1; desired--) {
    const labels = Object.fromEntries(Array.from({ length: 25 }, (_, index) => [`label${index}`, 'x']));
    const body = JSON.stringify({ metadata: { resourceVersion: `${desired}`, labels }, spec: { quantity: desired } });
    const put = { method: 'PUT', path: '/clusters/demo', summary: 'PUT clusters/demo', names: ['write'], status: 200 };
    const cause = add({ ...controller, type: 'request', request: { ...put, body, ...request(desired) } }, 30_000);
    add({ ...controller, type: 'pool.resized', cause, before: { desired: desired + 1 }, after: { desired } });
  }
  add({ type: 'fault.cleared', fault: `${pool}-outage` });
  for (const machine of machines.slice(1)) add({ type: 'machine.deleting', actor: 'platform', pool, machine });
  after(add);
  add({ type: 'run.ended', outcome: 'completed' });
  return { journal: { header, events }, violation: events.find((event) => event.after?.desired === size - 2) };
}
