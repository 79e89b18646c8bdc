import { existsSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { SIGNATURE } from './findings.ts';

const HEAD_BYTES = 120;

/** Whether scalesafe wrote this file. */
export async function isOwnReport(file: string): Promise<boolean> {
  const head = await headOf(file).catch(() => '');
  return head.includes(`<!-- ${SIGNATURE} -->`) || head.includes('"apiVersion": "scalesafe/');
}

/** A file of the user's that has a report's name, such as another tool's junit.xml, is moved to `<name>.<n>.bak`. */
export async function backUpForeign(file: string): Promise<void> {
  if (!existsSync(file) || (await isOwnReport(file))) return;
  let copy = 1;
  while (existsSync(`${file}.${copy}.bak`)) copy++;
  await rename(file, `${file}.${copy}.bak`);
}

async function headOf(file: string): Promise<string> {
  const handle = await open(file);
  try {
    return (await handle.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0)).buffer.toString();
  } finally {
    await handle.close();
  }
}
