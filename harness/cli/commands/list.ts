import { Argument, type Command } from 'commander';
import { finish, print, printJson } from '../console.ts';
import { type Format, formatFlag } from '../flags.ts';

interface Item {
  name: string;
  summary?: string;
  [more: string]: unknown;
}

async function contractsOf(selectors: string[]) {
  const { entries } = (await import('../../contract/select-contracts.ts')).selectContracts(selectors);
  const contracts = entries.map(({ contract }) => contract);
  return [...new Map(contracts.map((contract) => [contract.name, contract])).values()].map((contract) => ({
    ...contract,
    cases: contracts.flatMap((one) => (one.name === contract.name ? (one.case ?? []) : [])),
  }));
}

/** Each gives its items, and the keys to show between name and summary. */
const LISTS: Record<string, () => Promise<[Item[], string[]]>> = {
  async contracts() {
    const items = (await contractsOf([])).map(({ name, summary, role, level, requires, cases }) => ({
      name,
      summary,
      role,
      level,
      requires,
      cases,
    }));
    return [items, ['level']];
  },
  defects: async () => [await (await import('../../controllers/reference.ts')).listDefects(), ['platforms']],
  incidents: async () => [
    (await contractsOf(['incidents'])).map(({ name, summary, role, incident }) => ({
      name,
      summary,
      role,
      ...incident,
    })),
    [],
  ],
  async controllers() {
    const { presets, loadControllerFile } = await import('../../controllers/controller-file.ts');
    const files = [...presets().keys()].map(loadControllerFile).filter(({ platform }) => platform);
    const references = [
      { name: 'reference', summary: 'The bundled controllers, both roles, in this process.' },
      { name: 'reference/process', summary: 'The same, as an ordinary executable.' },
    ];
    return [
      [...references, ...files.map(({ name, summary, role, platform }) => ({ name, summary, role, platform }))],
      [],
    ];
  },
};

export function addList(program: Command): void {
  program
    .command('list')
    .description('List what is bundled.')
    .addArgument(new Argument('[what]').choices(Object.keys(LISTS)).default('contracts'))
    .addOption(formatFlag())
    .action(async (what: string, { format }: { format: Format }) => {
      const [items, columns] = await (LISTS[what] as (typeof LISTS)[string])();
      const width = (key: string) => Math.max(...items.map((item) => `${item[key]}`.length));
      const line = (item: Item) =>
        [...['name', ...columns].map((key) => `${item[key]}`.padEnd(width(key))), item.summary].join('  ');
      if (format === 'json') printJson(items);
      else print(items.map(line).join('\n'));
      finish(0);
    });
}
