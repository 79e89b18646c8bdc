import { expect, test } from 'vitest';
import { createProgram } from './program.ts';

/** What the command says to these flags, or nothing if it takes them. The command itself is not run. */
function complaintAbout(name, ...args) {
  const command = createProgram().commands.find((one) => one.name() === name);
  command.configureOutput({ writeErr() {} });
  try {
    command.parseOptions(args);
    return undefined;
  } catch (error) {
    return error.message;
  }
}

test('every flag of every command that takes one value refuses a second', () => {
  const flags = createProgram().commands.flatMap((command) =>
    command.options.filter(({ required, variadic }) => required && !variadic).map((option) => [command.name(), option]),
  );
  const accepted = flags.filter(([name, { long, argChoices, flags: usage }]) => {
    const values = argChoices ?? (usage.includes('=') ? ['a=1'] : ['2', '2m', '1/2']);
    return !values.some((value) => complaintAbout(name, long, value, `${long}=${value}`)?.includes('is given twice'));
  });
  expect([flags.length > 50, accepted.map(([name, { long }]) => `${name} ${long}`)]).toEqual([true, []]);
});

test('a second controller is pointed to --alongside, and different parameters may be set', () => {
  expect(complaintAbout('run', '--controller', 'a', '--controller', 'b')).toContain('use --alongside');
  expect(complaintAbout('run', '--set', 'a=1', '--set', 'b=1')).toBeUndefined();
});
