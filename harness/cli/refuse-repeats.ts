import type { Command } from 'commander';

/** The words by which a flag's help says that its values add up. Such a flag takes `name=value`. */
const REPEATABLE = 'may be repeated';

/** Makes it an error to give two values where only one is used. Commander would silently take the last. */
export function refuseRepeats(command: Command): void {
  for (const option of command.options.filter(
    ({ required, optional, variadic }) => (required || optional) && !variadic,
  )) {
    const given = new Set<string>();
    command.on(`option:${option.name()}`, (value: string) => {
      const what = option.description.includes(REPEATABLE) ? `${option.long} ${value.split('=')[0]}` : `${option.long}`;
      if (given.size < given.add(what).size) return;
      const canStack =
        what === '--controller' && command.options.some(({ long, hidden }) => long === '--alongside' && !hidden);
      command.error(
        `error: ${what} is given twice. Give it once.${canStack ? ' For a second controller, use --alongside.' : ''}`,
      );
    });
  }
}
