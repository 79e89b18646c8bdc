import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lint } from '../commands/lint/lint.ts';
import { scratch } from '../dev/testing/scratch.ts';
import { run, UsageError } from '../index.ts';
import { parseYaml } from '../system/files/read-yaml.ts';
import { readContract } from './read-contract.ts';
import { selectContracts } from './select-contracts.ts';

const CLEAN = `apiVersion: scalesafe/v1
kind: Contract
name: test/one
summary: Une machine inactive s'éteint.
role: autoscaler
given:
  pools:
    workers: { min: 1, machines: [{ count: 2, load: pinned }, { name: idle }] }
steps:
  - stall: { stage: reconcile, as: outage }
  - advance: 90s
  - clear: outage
expect:
  - always: pools.workers.desired >= 2
    because: One may go.
`;

const contractIn = (content, name = 'one.yaml') =>
  selectContracts([scratch({ [name]: content })(name)]).entries[0].contract;
const problemsOf = async (content) => (await lint([scratch({ 'one.yaml': content })('one.yaml')])).problems.join('\n');

describe('a file, however it was saved, gives the same contract', () => {
  test.each([
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['a byte-order mark', `\uFEFF${CLEAN}`],
    ['UTF-16LE', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16()],
    ['UTF-16 with no mark', Buffer.from(CLEAN, 'utf16le')],
    ['comments and document markers', `# Mine.\n---\n${CLEAN.replace('steps:', 'steps: # what happens')}...\n---\n`],
    [
      'anchors and merge keys',
      CLEAN.replace('as: outage', 'as: &n outage')
        .replace('clear: outage', 'clear: *n')
        .replace('min: 1,', '<<: { min: 1 },'),
    ],
    ['another spelling of the duration', CLEAN.replace('90s', '1m30s')],
    ['no last line end', CLEAN.trimEnd()],
  ])('%s', (_, content) => {
    expect(contractIn(content)).toEqual(contractIn(CLEAN));
  });

  test('.yml, in a path with spaces and accents', () => {
    expect(contractIn(CLEAN, 'mes contrats/été 1.yml')).toEqual(contractIn(CLEAN));
  });

  test('several documents', () => {
    const at = scratch({ 'two.yaml': `${CLEAN}---\n${CLEAN.replace('test/one', 'test/two')}` });
    expect(selectContracts([at()]).entries.map(({ contract }) => contract.name)).toEqual(['test/one', 'test/two']);
  });
});

describe('what is wrong or ambiguous gets its line and the likely fix', () => {
  test.each([
    ['summary:', 'sumary:', ':4: unknown key "sumary". Did you mean "summary"?'],
    ['kind: Contract', 'kind: controller', ':2: kind: "controller" is not allowed here. Did you mean "Controller"?'],
    ['apiVersion', '```yaml\napiVersion', ':1: this is a Markdown code fence.'],
    ['apiVersion: ', 'apiVersion:\u00A0', ':1: this line has a no-break space.'],
    ['steps:', 'Steps:', ':9: unknown key "Steps". Did you mean "steps"?'],
    ['- stall:', '- stal:', ':10: unknown key "stal". Did you mean "stall"?'],
    ['advance: 90s', 'advance', ':11: steps: "advance" is not allowed here. A step is `settle`, or a map with one of'],
    ['stage: reconcile', 'stage: reconsile', ':10: stage: "reconsile" is not allowed here. Did you mean "reconcile"?'],
    ['role: autoscaler', 'role: autoscaler\nrole: autoscaler', ':6: this key appears twice'],
    ['  pools:', '\tpools:', ':7: YAML does not allow tabs'],
    ['90s', '90', ':11: advance: 90 is not a duration. Give it a unit'],
    [
      "Une machine inactive s'éteint.",
      '1.30',
      ':4: summary: YAML reads this as the number 1.3, but it must be text. Put it in quotes.',
    ],
    ['role: autoscaler\n', '', ':1: role: this is required.'],
    ['scalesafe/v1', 'scalesafe/v2', ':1: apiVersion: this release cannot read scalesafe/v2. Upgrade scalesafe.'],
    ['clear: outage', 'clear: outrage', ':12: there is no fault "outrage" at this point. Did you mean "outage"?'],
    ['{ name: idle }', '{ name: workers-1 }', ':8: there is already a machine "workers-1"'],
    ['min: 1', 'min: 200', ':8: min (200) is above max (100).'],
    ['90s', '$wait', ':11: there is no parameter "wait".'],
    ['desired >= 2', 'desierd >= 2', ':14: always: No such key: desierd. Did you mean "desired"?'],
    [
      'pools.workers.desired',
      'pools.worker.desired',
      ':14: always: there is no pool "worker". Did you mean "workers"?',
    ],
    ['desired >= 2', 'desired', ':14: always: this gives int, but it must give true or false.'],
    ['desired >= 2', 'desired >=', ':14: always: '],
    [
      'pools.workers.desired >= 2',
      "machines.idle.phase != 'Faild'",
      ':14: always: phase is never "Faild". Did you mean "Failed"?',
    ],
    ['pools.workers.desired >= 2', 'machine.marked', 'add `on`'],
    [
      'pools.workers.desired >= 2',
      '!machines.idle.gone',
      ':14: YAML reads a leading "!" as a tag. Put the whole value in quotes.',
    ],
    ['always: pools.workers.desired >= 2', 'count: { on: request }', ':14: count: this cannot fail.'],
    ['given:', 'without: { flor: Why not. }\ngiven:', ':6: there is no invariant "flor". Did you mean "floor"?'],
  ])('%j as %j', async (right, wrong, message) => {
    expect(await problemsOf(CLEAN.replace(right, wrong))).toContain(message);
  });

  test('text in another encoding', async () => {
    expect(await problemsOf(Buffer.from(CLEAN, 'latin1'))).toContain(':4: this is not UTF-8 or UTF-16 text.');
  });

  test('two contracts of one name', async () => {
    const at = scratch({ 'a.yaml': CLEAN, 'b.yaml': CLEAN });
    await expect(run({ contracts: [at()] })).rejects.toThrow(/b\.yaml:3: .*a\.yaml:3 has the name "test\/one" too/);
  });
});

describe('what is too large is refused', () => {
  const bomb = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join('\n');
  const loops = 'pools.all(a, pools.all(b, pools.all(c, pools.all(d, true))))';

  test.each([
    ['a file', `${CLEAN}#${'x'.repeat(2 ** 20)}`, 'the limit is 1048576'],
    ['aliases', `a0: &a0 x\n${bomb}`, 'aliases expand more than 1000 times'],
    ['an alias that contains itself', 'a: &a [*a]', 'nested more than 40 levels'],
    ['nesting', `a: ${'['.repeat(50_000)}${']'.repeat(50_000)}`, 'nested more than 40 levels'],
    ['a fleet', CLEAN.replace('{ name: idle }', '{ count: 20000 }'), 'the limit is 20000'],
    ['its pods', CLEAN.replace('count: 2,', 'count: 3000, pods: 100,'), 'the limit is 200000'],
    ['nested loops', CLEAN.replace('pools.workers.desired >= 2', loops), 'nests more than 3 loops'],
    ['an expression', CLEAN.replace('>= 2', `>= 2${' && true'.repeat(1000)}`), 'maxAstNodes'],
  ])('%s', async (_, content, message) => {
    expect(await problemsOf(content)).toContain(message);
  });
});

test('a damaged file is read or refused with its name, and never crashes the reader', () => {
  const scraps = fc.oneof(
    fc.constantFrom(...'{}[]:,&*!$#|>"\'\n -', 'null', '__proto__', 'constructor', '1e999', '-1', '[]'),
    fc.string(),
  );
  const edit = fc.tuple(fc.nat(CLEAN.length), fc.nat(12), scraps);
  const at = scratch();
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const text = edits.reduce(
        (so, [start, length, scrap]) => so.slice(0, start) + scrap + so.slice(start + length),
        CLEAN,
      );
      try {
        parseYaml(text, at('one.yaml')).forEach((source) => void readContract(source));
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
        expect(error.message).toMatch(/one\.yaml:\d+: /);
      }
    }),
    { seed: 1, numRuns: Number(process.env.SCALESAFE_FUZZ_RUNS ?? 1000) },
  );
});
