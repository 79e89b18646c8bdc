import { type Command, InvalidArgumentError } from 'commander';
import type { ServeOptions } from '../../commands/serve/serve.ts';
import { finish, interruptSignal, print, printJson } from '../console.ts';
import { addClusterFlags, type Format, formatFlag, wholeNumber } from '../flags.ts';

function poolSize(text: string, earlier: object = {}): object {
  const [, name, size] = /^([^=]+)=(\d+)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Write it as name=size, as in workers=5.');
  return { ...earlier, [name]: Number(size) };
}

export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .description('Run the fakes alone, for kubectl, the aws CLI or a debugger, until Ctrl-C.')
    .argument('[contract]', 'take the fleet and the role from this contract or file')
    .option('--pool <name=size>', 'a pool of idle machines instead; may be repeated (default: workers=3)', poolSize)
    .option('--platform <name>', 'whose API to serve (default: aws)')
    .option('--plugin <file>', 'serve the API of this platform plugin instead')
    .option('--port <n>', "serve Kubernetes on this port, and the platform's API on the next", wholeNumber(1, 65_534));
  addClusterFlags(command)
    .addOption(formatFlag())
    .action(async (contract: string | undefined, { format, ...flags }: ServeOptions & { format: Format }) => {
      const signal = interruptSignal();
      const [{ serve }, { quote }, { tell }, { plain }] = await Promise.all([
        import('../../commands/serve/serve.ts'),
        import('../../commands/run/rerun.ts'),
        import('../../reports/tell.ts'),
        import('../../reports/text.ts'),
      ]);
      let ready = false;
      await serve({
        ...flags,
        contract,
        signal,
        onReady(variables) {
          ready = true;
          if (format === 'json') printJson(variables);
          else
            print(
              Object.entries(variables)
                .map(([name, value]) => `export ${name}=${quote(value)}`)
                .join('\n'),
            );
          process.stderr.write('Serving. Changes are shown here; Ctrl-C stops it.\n');
        },
        onEvent(event) {
          const isNews = event.actor !== 'scenario' && !event.request?.names.includes('read');
          if (ready && isNews) process.stderr.write(`${event.role ? 'you     ' : 'platform'}  ${plain(tell(event))}\n`);
        },
      });
      finish(0);
    });
}
