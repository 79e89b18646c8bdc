import { closeSync, openSync, readSync } from 'node:fs';
import { basename } from 'node:path';

/** Programs that set something up and then start another, which may be the Go program. */
const LAUNCHERS = new Set(
  'sh ash bash dash ksh zsh env nice nohup ionice taskset stdbuf setpriv unshare tini dumb-init'.split(' '),
);

const X86_64 = 62;
const SECTION_HEADER_BYTES = 64;

/** `wrapper` is a shell script or a launcher: what it runs is known only once it has been started. */
export function programKind(file: string): 'go' | 'wrapper' | 'other' {
  const descriptor = openSync(file, 'r');
  const read = (at: number, length: number) => {
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, at));
  };
  try {
    const head = read(0, 256);
    const interpreter = /^#!\s*(?:\S*\/env\s+(?:-\S+\s+)*)?(\S+)/.exec(head.toString('latin1'))?.[1];
    if (interpreter) return LAUNCHERS.has(basename(interpreter)) ? 'wrapper' : 'other';
    if (/\.go\.buildinfo\0|\.gopclntab\0/.test(sectionNames(head, read))) return 'go';
    return LAUNCHERS.has(basename(file)) ? 'wrapper' : 'other';
  } finally {
    closeSync(descriptor);
  }
}

/** Go's linker leaves sections with names of its own in every program, stripped or not. Empty unless it is x86-64 ELF. */
function sectionNames(head: Buffer, read: (at: number, length: number) => Buffer): string {
  if (head.length < 64 || head.toString('latin1', 0, 4) !== '\x7fELF' || head.readUInt16LE(18) !== X86_64) return '';
  const at = Number(head.readBigUInt64LE(0x28)) + SECTION_HEADER_BYTES * head.readUInt16LE(0x3e);
  const names = Number.isSafeInteger(at) ? read(at, SECTION_HEADER_BYTES) : Buffer.alloc(0);
  if (names.length < SECTION_HEADER_BYTES) return '';
  return read(names.readUInt32LE(24), Math.min(names.readUInt32LE(32), 65_536)).toString('latin1');
}
