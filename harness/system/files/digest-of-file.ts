import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';

/** A smaller file is hashed in less time than a thread takes to start. */
const WORTH_A_THREAD = 2 ** 25;

const IN_THREAD = `const { parentPort, workerData } = require('node:worker_threads');
const hash = require('node:crypto').createHash('sha256');
require('node:fs').createReadStream(workerData, { highWaterMark: 2 ** 20 })
  .on('data', (chunk) => hash.update(chunk)).on('end', () => parentPort.postMessage(hash.digest('hex')));`;

const begun = new Map<string, () => Promise<string | undefined>>();

/**
 * Begins to hash a large file in another thread, for the next `digestOfFile`. A controller's binary has hundreds of
 * megabytes, and hashing it takes as long as loading the harness does. What is wrong with the file is reported then.
 */
export function digestAhead(path: string): void {
  try {
    if (statSync(path).size < WORTH_A_THREAD) return;
  } catch {
    return;
  }
  const worker = new Worker(IN_THREAD, { eval: true, execArgv: [], workerData: path });
  const hashed = new Promise<string | undefined>((done) =>
    worker.on('message', done).on('error', () => done(undefined)),
  );
  // A command that is refused meanwhile does not wait for it.
  worker.unref();
  begun.set(resolve(path), () => {
    worker.ref();
    return hashed;
  });
}

export async function digestOfFile(path: string): Promise<string> {
  const ahead = begun.get(resolve(path));
  begun.delete(resolve(path));
  return `sha256:${(await ahead?.()) ?? (await hash(path))}`;
}

async function hash(path: string): Promise<string> {
  const sum = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) sum.update(chunk);
  return sum.digest('hex');
}
