import { open } from 'node:fs/promises';

/** ELF's `e_machine`, by Node's name for the processor. */
const MACHINES: Record<string, number> = { x64: 62, arm64: 183 };
const ELF_64_LITTLE_ENDIAN = '\x7fELF\x02\x01';
/** The type of the segment that names the dynamic loader. */
const PT_INTERP = 3;
/** Linkers put the table of segments right after the file's header. */
const HEAD_BYTES = 65_536;

/** Says why this machine cannot run a file by itself, in words that follow its name. Undefined if it can. */
export async function whyNotStatic(path: string): Promise<string | undefined> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close());
  const head = buffer.subarray(0, bytesRead);
  const magic = head.toString('latin1', 0, ELF_64_LITTLE_ENDIAN.length);
  if (magic.startsWith('#!')) return 'is a script';
  if (!magic.startsWith('\x7fELF') || head.length < 64) return 'is not a Linux executable';
  if (process.platform !== 'linux') return 'is for Linux, which this machine does not run';
  if (magic !== ELF_64_LITTLE_ENDIAN || head.readUInt16LE(18) !== MACHINES[process.arch]) {
    return `is built for another processor than this machine's (${process.arch})`;
  }
  const [start, size, count] = [Number(head.readBigUInt64LE(32)), head.readUInt16LE(54), head.readUInt16LE(56)];
  if (count === 0 || size < 4 || start + size * count > head.length) return 'is not a Linux executable';
  const segments = Array.from({ length: count }, (_, index) => head.readUInt32LE(start + index * size));
  return segments.includes(PT_INTERP) ? "is dynamically linked, and needs the image's libraries" : undefined;
}
