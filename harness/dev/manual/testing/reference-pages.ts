import { createProgram } from '../../../cli/program.ts';
import { baselineSchema } from '../../../commands/run/baseline/baseline.ts';
import { expectationSchema } from '../../../contract/expectation.ts';
import { givenSchema } from '../../../contract/given.ts';
import { selectContracts } from '../../../contract/select-contracts.ts';
import { STEPS } from '../../../contract/steps/index.ts';
import { FLEET_EVENTS, RUN_EVENTS } from '../../../model/event.ts';
import { FEATURES } from '../../../model/features.ts';
import { REQUEST_NAMES } from '../../../model/request-names.ts';
import { EVENT_VARIABLES, TYPES, VARIABLES } from '../../../model/vocabulary.ts';
import { controllerSchema } from '../../../world/controllers/controller-file.ts';
import { toJsonSchema, writtenContract } from './json-schemas.ts';

const code = (text) => `\`${text}\``;
const cell = (text) => `${text ?? ''}`.replaceAll('|', '\\|').replace(/(`[^`]*`)|</g, (_, quoted) => quoted ?? '&lt;');
const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n');
const page = (title, ...blocks) =>
  `${[`# ${title}`, '<!-- Made from the source by `npm run docs`. -->', ...blocks.flat(3).filter(Boolean)].join('\n\n')}\n`;
const glossary = (head, terms) =>
  table(
    [head, 'Meaning'],
    Object.entries(terms).map(([name, meaning]) => [code(name), meaning]),
  );
const typed = (head, terms) =>
  table(
    [head, 'Type', 'Meaning'],
    Object.entries(terms).map(([name, [type, text]]) => [code(name), code(type), text]),
  );

function typeOf(schema) {
  if (schema.anyOf?.[1]?.type === 'array') return `${typeOf(schema.anyOf[0])}, or a list`;
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' or ');
  if (schema.const) return code(schema.const);
  if (schema.enum) return schema.enum.length > 7 ? 'name' : schema.enum.map(code).join(', ');
  if (schema.pattern?.includes('ms|h')) return 'duration';
  return { string: 'text', integer: 'number', boolean: 'true or false', array: 'list', object: 'map' }[schema.type];
}

function keys({ properties, required = [] }) {
  const rows = Object.entries(properties).map(([key, schema]) => {
    const fallback =
      schema.default !== undefined && typeof schema.default !== 'object' ? `Default: ${code(schema.default)}.` : '';
    return [
      `${code(key)}${required.includes(key) ? ' (required)' : ''}`,
      typeOf(schema),
      `${schema.description ?? ''} ${fallback}`.trim(),
    ];
  });
  return table(['Key', 'Value', 'Meaning'], rows);
}

function files() {
  const pool = toJsonSchema(givenSchema).properties.pools.additionalProperties;
  return page(
    'File reference',
    ['## Contract', keys(toJsonSchema(writtenContract))],
    ['### A pool, under `given.pools`', keys(pool)],
    ['### An entry of its `machines`', keys(pool.properties.machines.items)],
    ['### An expectation', 'It has `because`, and one of the first six keys.', keys(toJsonSchema(expectationSchema))],
    ['### Features', glossary('Feature', FEATURES)],
    [
      '## Invariant',
      'It has `apiVersion`, `kind: Invariant`, `name`, `summary` and `expect`, and applies to every contract of a run.',
    ],
    ['## Controller', keys(toJsonSchema(controllerSchema))],
    [
      '## Baseline',
      'It has `apiVersion`, `kind: Baseline`, and a list `known` of these:',
      keys(toJsonSchema(baselineSchema).properties.known.items),
    ],
  );
}

function steps() {
  const section = ({ name, kind, description, examples, schema }) => {
    const json = name === 'settle' ? {} : toJsonSchema(schema);
    const map = [json, ...(json.anyOf ?? [])].find(({ properties }) => properties);
    const yaml = ['```yaml', ...examples.map((example) => `- ${example}`), '```'].join('\n');
    return [`## ${name}`, `${kind[0].toUpperCase()}${kind.slice(1)}. ${description}`, yaml, map && keys(map)];
  };
  return page('Step reference', STEPS.map(section), ['## Request names', glossary('Name', REQUEST_NAMES)]);
}

function expressions() {
  return page(
    'Expression reference',
    'Expressions are [CEL](https://github.com/google/cel-spec), type-checked when the file is read.',
    [
      '## Variables',
      typed('Variable', VARIABLES),
      'With `on`, and in `count` and `order`, there are also:',
      typed('Variable', EVENT_VARIABLES),
    ],
    Object.entries(TYPES).map(([name, { fields }]) => [`## ${name}`, typed('Field', fields)]),
    ['## Event types', glossary('Type', { ...FLEET_EVENTS, ...RUN_EVENTS })],
  );
}

function commands() {
  const program = createProgram();
  const help = program.createHelp();
  const section = (command) => [
    `## ${command.name()}`,
    command.description(),
    `    ${help.commandUsage(command)}`,
    table(
      ['Argument or flag', 'Meaning'],
      [
        ...command.registeredArguments.map((argument) => [code(argument.name()), help.argumentDescription(argument)]),
        ...command.options
          .filter(({ hidden }) => !hidden)
          .map((option) => [code(option.flags), help.optionDescription(option)]),
      ],
    ),
  ];
  return page('Command reference', program.commands.map(section));
}

function contracts() {
  const { entries, invariants } = selectContracts([]);
  const unique = [...new Map(entries.map(({ contract }) => [contract.name, contract])).values()];
  const suites = [...new Set(unique.map(({ name }) => name.split('/')[0]))];
  const row = ({ name, level, summary, requires, catches }) => [
    `[${name.split('/')[1]}](../../suites/${name}.yaml)${level === 'recommended' ? ' (recommended)' : ''}`,
    summary,
    requires.join(', '),
    [...new Set(catches.map(({ defect }) => defect))].join(', '),
  ];
  return page(
    'Bundled contracts',
    ['## Invariants', 'They are checked in every run.'],
    table(
      ['Name', 'Rule'],
      invariants.map(({ name, summary }) => [`[${name}](../../suites/invariants/${name}.yaml)`, summary]),
    ),
    suites.map((suite) => [
      `## ${suite}`,
      table(
        ['Contract', 'Promise', 'Needs', 'Catches'],
        unique.filter(({ name }) => name.startsWith(`${suite}/`)).map(row),
      ),
    ]),
  );
}

export const REFERENCE_PAGES = { files, steps, expressions, commands, contracts };
