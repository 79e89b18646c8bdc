import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { check } from '../../commands/check/check.ts';
import { lint } from '../../commands/lint/lint.ts';
import { plan } from '../../commands/run/plan.ts';
import { contract, play } from '../../dev/testing/documents.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { run } from '../../index.ts';
import { judge } from '../../judge/judge.ts';
import { bundled } from '../../system/files/bundled.ts';
import { parseYaml } from '../../system/files/read-yaml.ts';
import { readContract } from '../read-contract.ts';
import { describeFlaws } from './describe-flaws.ts';

const textOf = (expectation, step = 'settle') => `apiVersion: scalesafe/v1
kind: Contract
name: test/one
summary: A test.
role: autoscaler
given:
  pools:
    workers: { min: 1, machines: [{ count: 2, load: pinned }, { name: idle }, { name: light, load: movable, app: web }] }
steps:
  - ${step}
expect:
  - { ${expectation}, because: So. }
`;

function flawsOf(expectation, step) {
  const [source] = parseYaml(textOf(expectation, step), 'one.yaml');
  return describeFlaws(readContract(source)[0], source).join('\n');
}

const never = (on, expression) => `on: ${on}, never: "${expression}"`;
const onDeleting = (expression) => never('machine.deleting', expression);
const SOUND = 'finally: machines.idle.gone';
const IDLE = 'Did you mean "idle"?';

describe('a check that cannot do its job is named, with its line', () => {
  test.each([
    [onDeleting("machine.name == 'idel'"), `there is no machine "idel". ${IDLE}`],
    [onDeleting("'idel' != machine.name"), IDLE],
    [onDeleting("machine.name in ['light', 'idel']"), IDLE],
    [onDeleting("machine.name in {'idel': 1}"), IDLE],
    [onDeleting("machine.name == (pool.desired > 2 ? 'idel' : 'light')"), IDLE],
    [onDeleting("machine.name == 'id' + 'el'"), IDLE],
    [onDeleting("cel.bind(n, machine.name, n == 'idel')"), IDLE],
    [onDeleting("machine.name.startsWith('wrokers-')"), 'no machine starts with "wrokers-". Did you mean "workers-"?'],
    [onDeleting("machine.name.endsWith('idel')"), IDLE],
    [onDeleting("machine.name.contains('idel')"), IDLE],
    [onDeleting("machine.name.matches('^idel$')"), IDLE],
    [onDeleting("machine.name == 'workers-3'"), 'there is no machine "workers-3"'],
    [onDeleting("machine.name == 'workers-nwe-1'"), 'there is no machine "workers-nwe-1"'],
    [onDeleting("machine.pool == 'worker'"), 'Did you mean "workers"?'],
    [onDeleting("set.name == 'wrokers-r1'"), 'there is no set'],
    [onDeleting("machine.pods.exists(p, p.app == 'wbe')"), 'Did you mean "web"?'],
    [onDeleting("machine.pods.exists(p, p.name == 'moveable-1')"), 'there is no pod'],
    [onDeleting("pool.deletePolicy == 'oldest'"), 'Did you mean "Oldest"?'],
    [onDeleting("'Lanch' in pool.suspended"), 'Did you mean "Launch"?'],
    [onDeleting("event.after['chosenBy'] == 'autoscalr'"), 'Did you mean "autoscaler"?'],
    [onDeleting("event.orderedBy == 'platfrom'"), 'Did you mean "platform"?'],
    [never('request', "'pool.lowr' in event.names"), 'Did you mean "pool.lower"?'],
    [never('request', "event.names[0] == 'pool.lowr'"), 'Did you mean "pool.lower"?'],
    [never('request', "event.names.exists(n, n.startsWith('pol.'))"), 'no request name starts with "pol."'],
    [never('step', "event.after.step == 'setle'"), 'Did you mean "settle"?'],
    [`never: "'idel' in machines"`, IDLE],
    [`never: "machines.exists(n, n == 'idel')"`, IDLE],
    [`never: "['light', 'idel'].exists(n, machines[n].gone)"`, IDLE],
    [`never: "'idel' in pools.workers.machines.filter(m, m.deleting).map(m, m.name)"`, IDLE],
    [`count: { on: machine.gone, where: "machine.name == 'idel'", atMost: 0 }`, IDLE],
    [`count: { on: machine.gone, per: "machine.name == 'idel'", atMost: 1 }`, IDLE],
    [`order: [{ on: machine.deleting }, { on: machine.gone, where: "machine.name == 'idel'" }]`, IDLE],

    [never('pool.resized', "event.after.desired == '2'"), 'compares a number with text. Write 2, without quotes.'],
    [never('[pool.resized, step]', "event.before.desired in ['2']"), 'compares'],
    [never('node.changed', "event.after.ready == 'false'"), 'Write false, without quotes.'],
    [never('node.changed', "event.after.taints == 'a'"), 'compares a list with text'],
    [never('pool.resized', 'event.after.desired'), 'is a number, not true or false'],
    [never('pool.resized', 'has(event.after.desird)'), 'no field "desird" in `event.after`. Did you mean "desired"?'],
    [never('pool.resized', "'max' in event.after"), 'pool.resized has no field "max"'],
    [onDeleting('has(event.before.phase)'), 'It has none.'],
    [onDeleting("'pool.lower' in event.names"), 'Only a request has names.'],
    [never('pool.resized', 'machine.pods.size() > 0'), 'pool.resized has no `machine`. It has: pool.'],
    [never('machine.created', "machine.name == 'idle'"), 'there is no machine yet'],
    ['count: { on: machine.gone, per: pod.name, atMost: 1 }', 'machine.gone has no `pod`'],

    [never('fault.fired', 'true'), 'fault.fired cannot happen here: this contract has no fault.'],
    [never('run.started', 'true'), 'expectations apply only after it'],
    [never('set.created', 'true'), 'no machine-controller runs'],
    ['count: { on: process.killed, atMost: 0 }', 'no step kills a controller'],

    ['always: "true"', 'is always true, so it cannot fail.'],
    ['finally: 2 * 3 == 6', 'cannot fail'],
    ['always: pools.workers.desired == pools.workers.desired', 'both sides are the same'],
    ['always: pools.workers.machines.size() >= 0', 'cannot fail'],
    ['never: pendingPods < 0', 'cannot fail'],
    ['always: machines.idle.gone || !machines.idle.gone', 'cannot fail'],
    ['never: pools.workers.desired > 3 && pools.workers.desired < 2', 'cannot fail'],
    [`always: "pools.workers.machines.all(m, m.phase != 'Failed' || m.phase != 'Unknown')"`, 'cannot fail'],
    [`always: "budgets.all(b, budgets[b].allowed > 0)"`, 'this contract has no budget'],
    [onDeleting("machine.name == 'idle' && machine.name == 'light'"), 'cannot fail'],
    [onDeleting('machine.deleting'), 'as it was just before machine.deleting'],
    [onDeleting("event.type == 'machine.gone'"), 'the event is a machine.deleting'],
    [onDeleting("event.by == 'machine-controller'"), 'no machine-controller runs in this contract'],
    [never('pod.evicted', "pod.load == 'protected'"), 'this contract has no protected pod'],
    [never('step', "event.after.step == 'scale'"), 'this contract has no `scale` step'],
  ])('%s', (expectation, message) => {
    const flaws = flawsOf(expectation);
    expect(flaws).toMatch(/^one\.yaml:12: /);
    expect(flaws).toContain(message);
  });

  test.each([
    [`await: "pools.workers.machines.all(m, m.name != 'idel')"`, IDLE],
    ['await: pendingPods >= 0', 'it waits for nothing'],
    [`reject: { request: write, status: 500, optional: true, when: "'idel' in machines" }`, IDLE],
    [`capacity: { where: "pool.name == 'wrokers'" }`, 'Did you mean "workers"?'],
    ['capacity: { where: machine.live }', 'no `machine`'],
  ])('%s', (step, message) => {
    expect(flawsOf(SOUND, step)).toMatch(/^one\.yaml:10: /);
    expect(flawsOf(SOUND, step)).toContain(message);
  });
});

test.each([
  onDeleting("machine.name in ['workers-2', 'workers-new-12']"),
  onDeleting("machine.name.startsWith('workers-new') || machine.name.endsWith('-new-3')"),
  onDeleting("machine.name.contains('-new-') || machine.name.matches('-[0-9]{2}$')"),
  onDeleting("set.name == 'workers-r1' || machine.set == '' || machine.markedBy == ''"),
  onDeleting("machine.pods.exists(p, p.load != 'daemon' && p.name != 'movable-3')"),
  onDeleting("'example.com/any' in machine.node.taints"),
  onDeleting("machine.name.startsWith('i') && machine.name != 'i' + 'dle' || machine.name.size() > 4"),
  onDeleting('true'),
  never('pool.resized', 'event.after.desired == 2.0 || pool.desired < 0'),
  never('[pool.resized, machine.deleting]', "machine.name == 'idle' || has(event.after.desired)"),
  never('[machine.deleting, process.killed]', 'true'),
  'on: machine.gone, eventually: "true"',
  `never: "machines['workers-new-1'].gone"`,
  'never: pools.workers.desired > 2 && pools.workers.desired < 4',
  'never: now > 2.0 && now < 3.0',
  `always: "pools.workers.machines.all(m, m.live) || pools.workers.machines.all(m, !m.live)"`,
])('no false alarm: %s', (expectation) => {
  expect(flawsOf(expectation)).toBe('');
});

test('the names that a machine controller makes up are no false alarm', async () => {
  const text = textOf(
    onDeleting("machine.name in ['workers-5d8f7-x2k9q', 'workers-r2-abcde'] || set.name == 'workers-5d8f7'"),
  );
  const at = scratch({ 'one.yaml': text.replace('role: autoscaler', 'role: machine-controller') });
  expect((await lint([at()])).problems).toEqual([]);
});

test('lint says so if no platform can run a contract', async () => {
  const steps = [{ machine: { launch: 'late', pool: 'workers' } }];
  const at = scratch({ 'one.yaml': contract({ role: 'machine-controller', steps }) });
  expect((await lint([at()])).problems).toEqual([expect.stringMatching(/:3: no platform can run this.*launch/)]);
});

test('no bundled contract or invariant has a flaw, on any platform', async () => {
  const trials = [...(await plan({})), ...(await plan({ contracts: ['incidents'] }))];
  expect(trials.flatMap(({ flaws }) => flaws)).toEqual([]);
  expect((await lint([bundled('suites/invariants')])).problems).toEqual([]);
});

describe('a file with a flaw still runs', () => {
  test('it cannot pass, and says what lint says, also when its journal is judged again', async () => {
    const at = scratch({ 'one.yaml': textOf(onDeleting("machine.name == 'idel'")) });
    const { problems } = await lint([at('one.yaml')]);
    expect(problems).toEqual([expect.stringMatching(/one\.yaml:12: never: .*Did you mean "idle"\?$/)]);
    const { results } = await run({ contracts: [at('one.yaml')], platform: 'aws', out: at('out') });
    const answer = [{ verdict: 'inconclusive', message: problems[0] }];
    expect(results).toMatchObject(answer);
    expect((await check([at('out', results[0].journal)])).results).toMatchObject(answer);
  });

  test('a journal from before flaws were recorded keeps its verdict', async () => {
    const { header, events } = await play({ expect: [{ always: 'true', because: 'So.' }] });
    expect(judge({ header, events }).verdict).toBe('inconclusive');
    expect(judge({ header: { ...header, flaws: undefined }, events }).verdict).toBe('pass');
  });

  test('a broken expectation is still a failure, with the flaw as a note', async () => {
    const expectation = { on: 'machine.deleting', always: "machine.name == 'idel'", because: 'So.' };
    expect(await play({ expect: [expectation] })).toMatchObject({
      verdict: 'fail',
      notes: [expect.stringContaining(IDLE)],
    });
  });
});

test('an event that one platform lacks keeps a run there from passing, and is a flaw of the file if all lack it', async () => {
  const expectation = { on: 'set.resized', never: 'event.after.desired > set.desired', because: 'So.' };
  const at = scratch({
    'any.yaml': contract({ expect: [expectation] }),
    'aws.yaml': contract({ requires: ['async-launch'], expect: [expectation] }),
  });
  const flawed = (await plan({ contracts: [at('any.yaml')] })).filter(({ flaws }) => flaws.length > 0);
  expect(flawed.map(({ platform }) => platform.name)).toEqual(['aws', 'azure']);
  expect((await lint([at('any.yaml')])).problems).toEqual([]);
  expect((await lint([at('aws.yaml')])).problems).toEqual(
    ['aws', 'azure'].map((name) => expect.stringContaining(`${name} has no set.resized events`)),
  );
});

test.each([
  [never('request', "'pool.lowr' in event.names"), 'Did you mean "pool.lower"?'],
  [onDeleting("pool.name == 'wrokers'"), 'Did you mean "workers"?'],
  [onDeleting("pool.name == 'graphics'"), undefined],
  [never('fault.fired', 'pendingPods > 9'), undefined],
])("a user's invariant is checked against the contracts beside it: %s", async (expectation, message) => {
  const head = { apiVersion: 'scalesafe/v1', kind: 'Invariant', name: 'mine', summary: 'Mine.' };
  const at = scratch({
    'mine.yaml': { ...head, expect: [parse(`{ ${expectation}, because: So. }`)] },
    'one.yaml': contract(),
    'two.yaml': contract({ name: 'test/two', without: { mine: 'Not here.' } }),
  });
  const { problems } = await lint([at()]);
  expect(problems).toEqual(message ? [expect.stringContaining(message)] : []);
  expect((await plan({ contracts: [at()], platform: 'aws' })).map(({ flaws }) => flaws)).toEqual([problems, []]);
});

test.each([
  ['requires: [teleport]', 'targeted-delete', 'empty-only'],
  ['level: requierd', 'required', 'recommended'],
  ['colour: red', 'summary', 'expect'],
])('what is not allowed comes with all that is: %s', async (line, first, last) => {
  const at = scratch({ 'one.yaml': `${textOf(SOUND)}${line}\n` });
  expect((await lint([at()])).problems).toEqual([expect.stringMatching(`Use one of: .*${first}, .*${last}`)]);
});
