import { Command } from 'commander';
import { manifest } from '../system/files/bundled.ts';
import { digestAhead } from '../system/files/digest-of-file.ts';
import { addCertify } from './commands/certify.ts';
import { addCheck } from './commands/check.ts';
import { addCheckPlugin } from './commands/check-plugin.ts';
import { addDoctor } from './commands/doctor.ts';
import { addExplain } from './commands/explain.ts';
import { addExplore } from './commands/explore.ts';
import { addImport } from './commands/import.ts';
import { addInit } from './commands/init.ts';
import { addLint } from './commands/lint.ts';
import { addList } from './commands/list.ts';
import { addMerge } from './commands/merge.ts';
import { addRepro } from './commands/repro.ts';
import { addRun } from './commands/run.ts';
import { addServe } from './commands/serve.ts';
import { addVerify } from './commands/verify.ts';
import { refuseRepeats } from './refuse-repeats.ts';

/** Each command's file declares its flags and imports its implementation only when it runs, to keep start-up fast. */
const COMMANDS = [
  addRun,
  addList,
  addExplain,
  addLint,
  addCheck,
  addMerge,
  addInit,
  addImport,
  addRepro,
  addExplore,
  addServe,
  addCheckPlugin,
  addCertify,
  addVerify,
  addDoctor,
];

export function createProgram(): Command {
  const { version, description } = manifest();
  const program = new Command('scalesafe').description(description).version(version).exitOverride();
  program.addHelpText(
    'after',
    '\nExit codes: 0 all passed, 1 a contract failed, 2 bad usage or input, 3 inconclusive or error.',
  );
  for (const add of COMMANDS) add(program);
  program.commands.forEach(refuseRepeats);
  program.hook('preAction', (_program, command) => {
    const { binary } = command.opts();
    if (typeof binary === 'string') digestAhead(binary);
  });
  return program;
}
