import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { UsageError } from '../../model/usage-error.ts';
import { makeScratchDirectory } from './scratch-directory.ts';
import { startMockEngine } from './testing/start-mock-engine.ts';

const [LOAD, INTERPRETER] = [1, 3];

/** The headers of a 64-bit ELF executable with segments of these types. */
function elf(segments, machine = process.arch === 'arm64' ? 183 : 62) {
  const bytes = Buffer.alloc(64 + 56 * segments.length);
  bytes.write('\x7fELF\x02\x01', 'latin1');
  bytes.writeUInt16LE(machine, 18);
  bytes.writeBigUInt64LE(64n, 32);
  bytes.writeUInt16LE(56, 54);
  bytes.writeUInt16LE(segments.length, 56);
  for (const [index, type] of segments.entries()) bytes.writeUInt32LE(type, 64 + 56 * index);
  return bytes;
}

const program = { content: elf([LOAD]) };

describe.skipIf(process.platform !== 'linux')("copying an image's entrypoint", () => {
  let engine;
  let temporary;
  let images = 0;

  async function copy(Config, files) {
    const image = `controller:${++images}`;
    engine.images[image] = { Config, files };
    return (await import('./copy-entrypoint.ts')).copyEntrypoint(image);
  }

  beforeAll(async () => {
    engine = await startMockEngine();
    engine.run = () => expect.unreachable('The container is never started.');
    temporary = await makeScratchDirectory();
    vi.stubEnv('TMPDIR', temporary.path);
  });
  afterEach(() => {
    expect(engine.containers.size).toBe(0);
    expect(readdirSync(temporary.path)).toEqual([]);
  });
  afterAll(() => temporary.remove().finally(engine.stop));

  it('searches PATH, follows links, and keeps the name, arguments and environment', async () => {
    const { path, args, env, remove } = await copy(
      { Entrypoint: ['manager', '--v=2'], Cmd: ['--help'], Env: ['PATH=/a:/b:/c:/bin', 'HOME=/root', 'MODE=x=1'] },
      {
        '/b/manager': { content: 'not executable', mode: 0o644 },
        '/c/manager': { type: 'directory' },
        '/bin/manager': { link: '../opt/current' },
        '/opt/current': { link: '/opt/v2' },
        '/opt/v2': program,
      },
    );
    expect({ name: basename(path), args, env }).toEqual({ name: 'manager', args: ['--v=2'], env: { MODE: 'x=1' } });
    expect(readFileSync(path)).toEqual(program.content);
    expect(statSync(path).mode & 0o100).toBe(0o100);
    await remove();
    expect(existsSync(path)).toBe(false);
  });

  it('takes the command when there is no entrypoint, relative to the working directory', async () => {
    const { path, remove } = await copy({ Cmd: ['./manager'], WorkingDir: '/app' }, { '/app/manager': program });
    expect(readFileSync(path)).toEqual(program.content);
    await remove();
  });

  it.each([
    ['names no program', [], {}],
    ['has no executable /run', ['/run'], {}],
    ['has no executable /run', ['/run'], { '/run': { link: '/run' } }],
    ['is a script', ['/run'], { '/run': { content: '#!/bin/sh\n' } }],
    ['is not a Linux executable', ['/run'], { '/run': { content: 'MZ' } }],
    ['is not a Linux executable', ['/run'], { '/run': { content: elf([LOAD]).subarray(0, 66) } }],
    ['is dynamically linked', ['/run'], { '/run': { content: elf([LOAD, INTERPRETER]) } }],
    ['is built for another processor', ['/run'], { '/run': { content: elf([LOAD], 22) } }],
    ['starts another program, /manager', ['/init', '--', '/manager'], { '/init': program, '/manager': program }],
  ])('says that it %s, and leaves nothing behind', async (cause, Entrypoint, files) => {
    const error = await copy({ Entrypoint }, files).catch((failure) => failure);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(cause);
  });
});
