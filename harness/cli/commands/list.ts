import { Argument, type Command } from 'commander';
import { finish, print, printJson } from '../console.ts';
import { type Format, formatFlag } from '../flags.ts';

interface Item {
  name: string;
  summary?: string;
  [more: string]: unknown;
}

/**
 * Reads the bundled files without validating them. They are known to be valid, and validation would double the time.
 */
async function bundledDocuments(kind: string, folder?: string): Promise<Item[]> {
  const [{ readCatalogue }, { readYaml }] = await Promise.all([
    import('../../contract/bundled-contracts.ts'),
    import('../../system/files/read-yaml.ts'),
  ]);
  const { contractSuites, inSuite } = readCatalogue();
  return (folder === undefined ? contractSuites : [folder])
    .flatMap(inSuite)
    .flatMap(readYaml)
    .map(({ data }) => data as Item)
    .filter((item) => item.kind === kind);
}

async function incidentsIn(folder: string): Promise<[Item[], string[]]> {
  const incidents = await bundledDocuments('Incident', folder);
  return [incidents.map(({ name, summary, role, incident }) => ({ name, summary, role, ...(incident as object) })), []];
}

/** For each list, a function that returns its items and the keys to show as columns between name and summary. */
const LISTS: Record<string, () => Promise<[Item[], string[]]>> = {
  async contracts() {
    const items = (await bundledDocuments('Contract')).map(
      ({ name, summary, role, level = 'required', requires = [], cases }) => {
        return { name, summary, role, level, requires, cases: Object.keys(cases ?? {}) };
      },
    );
    return [items, ['level']];
  },
  defects: async () => [await (await import('../../world/controllers/reference.ts')).listDefects(), ['platforms']],
  incidents: () => incidentsIn('incidents'),
  findings: () => incidentsIn('findings'),
  async controllers() {
    const { presets, loadControllerFile } = await import('../../world/controllers/controller-file.ts');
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
