#!/usr/bin/env node
import { CommanderError } from 'commander';
import { UsageError } from '../model/usage-error.ts';
import { createProgram } from './program.ts';
import { tuneCompiler } from './tune-compiler.ts';
import { withdrawEarlierReports, withdrawOtherReports } from './withdraw-earlier.ts';

// The exit code is 3 (no answer) until a command finishes and sets its own, so that an early exit never looks like a
// pass.
process.exitCode = 3;

function fail(error: unknown) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  const expected = error instanceof UsageError || (error as Error)?.cause !== undefined;
  process.stderr.write(`${expected ? (error as Error).message : ((error as Error)?.stack ?? error)}\n`);
  process.exitCode = error instanceof UsageError ? 2 : 3;
}

// Node's own exit code for a crash is 1, which here would mean that a contract failed.
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});

tuneCompiler();
const args = process.argv.slice(2);
await withdrawEarlierReports(args)
  .then(() => createProgram().parseAsync())
  .catch(async (error) => {
    fail(error);
    // The error that is worth reading has been printed, and a folder that cannot be written to would only repeat it.
    if (process.exitCode === 2) await withdrawOtherReports(args).catch(() => {});
  });

// A timer or a socket that a plugin has left open must not keep a finished command alive.
process.stdout.write('', () => setTimeout(() => process.exit(), 1000).unref());
