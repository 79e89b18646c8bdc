import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hasEnded, OWNER } from './owner.ts';

interface ScratchDirectory {
  path: string;
  remove(): Promise<void>;
}

const NAME = /^scalesafe-scratch-(\w+-\d+)-\w{6}$/;
let swept: Promise<void> | undefined;

/** Makes a directory that only this user can read. The first call also clears those that killed runs left. */
export async function makeScratchDirectory(): Promise<ScratchDirectory> {
  swept ??= sweep();
  await swept;
  const path = await mkdtemp(join(tmpdir(), `scalesafe-scratch-${OWNER}-`));
  return { path, remove: () => remove(path) };
}

async function sweep() {
  const abandoned = (await readdir(tmpdir())).filter((name) => hasEnded(NAME.exec(name)?.[1] ?? ''));
  // A directory that cannot be removed belongs to another user, so failures are ignored.
  await Promise.allSettled(abandoned.map((name) => remove(join(tmpdir(), name))));
}

function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}
