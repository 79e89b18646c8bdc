// Go reads both wall and monotonic time through `clock_gettime` in the vDSO, a small library that the kernel maps into
// every process. This file makes the bytes that replace that function in one process, on x86-64.

/**
 * Between jumps the run's time passes 2^4 times more slowly than real time, so that a busy machine cannot use up a
 * controller's timeouts. It must not stand still: Go's scheduler retries some of its own work when time has passed.
 */
const SLOWDOWN_BITS = 4n;

/** The run's wall time in nanoseconds, exactly as the replacement function computes it from the same offset. */
export const runNanos = (offset: bigint, monotonic = process.hrtime.bigint()): bigint =>
  (monotonic >> SLOWDOWN_BITS) + offset;

/** clock_gettime(edi: which clock, rsi: where to put the time). */
const CODE = Buffer.from(
  [
    'b8e4000000', //      mov eax, 228            the number of the system call
    '83ff07 7708', //     cmp edi, 7; ja real     clocks above 7 belong to devices and to other processes
    '8d4ffe 83f901', //   lea ecx, [rdi-2]; cmp ecx, 1
    '7703', //            ja moved                clocks 2 and 3 measure CPU time
    '0f05 c3', //         real: syscall; ret
    '4189f8', //          moved: mov r8d, edi
    'bf01000000 0f05', // mov edi, 1; syscall     read the real monotonic clock
    '48690600ca9a3b', //  imul rax, [rsi], 1e9
    '48034608', //        add rax, [rsi+8]        as nanoseconds
    `48c1e80${SLOWDOWN_BITS}`, // shr rax, 4
    '4803052b000000', //  add rax, [offset]       the run's wall time
    '4585c0 740d', //     test r8d, r8d; jz store
    '4183f805 7407', //   cmp r8d, 5; je store    clocks 0 and 5 are wall clocks
    '48030521000000', //  add rax, [toMonotonic]
    '31d2 b900ca9a3b', // store: xor edx, edx; mov ecx, 1e9
    '48f7f1', //          div rcx
    '488906 48895608', // mov [rsi], rax; mov [rsi+8], rdx
    '31c0 c3', //         xor eax, eax; ret
    'cccccccccc', //      padding, so that the two numbers that follow are aligned
  ]
    .join('')
    .replaceAll(' ', ''),
  'hex',
);

const ROOM = 128;
const SECTION_HEADER_BYTES = 64;
const SYMBOL_BYTES = 24;
const DYNAMIC_SYMBOLS = 11;

export function int64(value: bigint): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64LE(value);
  return bytes;
}

/** Bytes to write, each at a distance from the start of the vDSO, and where the offset is kept afterwards. */
interface Patch {
  writes: { at: number; bytes: Buffer }[];
  offsetAt: number;
}

/**
 * Puts the replacement into the unused end of the vDSO, and a jump to it over the start of the original. The process's
 * monotonic clock goes on from its present reading, so the timers that it has set already stay right.
 */
export function patchFor(image: Buffer, offset: bigint): Patch {
  const entry = findSymbol(image, '__vdso_clock_gettime');
  const spare = image.length - ROOM;
  if (image.subarray(spare).some((byte) => byte !== 0)) throw new Error('its vDSO has no unused room');
  const monotonic = process.hrtime.bigint();
  const toMonotonic = monotonic - runNanos(offset, monotonic);
  const jump = Buffer.from([0xe9, 0, 0, 0, 0]);
  jump.writeInt32LE(spare - entry - jump.length, 1);
  return {
    writes: [
      { at: spare, bytes: Buffer.concat([CODE, int64(offset), int64(toMonotonic)]) },
      { at: entry, bytes: jump },
    ],
    offsetAt: spare + CODE.length,
  };
}

/** The numbers are the positions of fields in ELF64's file header, section headers and symbols. */
function findSymbol(image: Buffer, wanted: string): number {
  const long = (at: number) => Number(image.readBigUInt64LE(at));
  const section = (index: number) => long(0x28) + SECTION_HEADER_BYTES * index;
  for (let index = 0; index < image.readUInt16LE(0x3c); index++) {
    if (image.readUInt32LE(section(index) + 4) !== DYNAMIC_SYMBOLS) continue;
    const [table, size] = [long(section(index) + 24), long(section(index) + 32)];
    const names = long(section(image.readUInt32LE(section(index) + 40)) + 24);
    for (let symbol = table; symbol < table + size; symbol += SYMBOL_BYTES) {
      const name = names + image.readUInt32LE(symbol);
      if (image.toString('latin1', name, image.indexOf(0, name)) === wanted) return long(symbol + 8);
    }
  }
  throw new Error(`its vDSO has no ${wanted}`);
}
