import type { Recorder } from '../world/recorder.ts';

/** Arms a fault, and returns the function that ends it. It calls `fire`, saying what it did, at each effect. */
type Arm = (fire: (text: string) => void) => () => void;

/** The open faults of a run, by name. */
export interface Faults {
  open(name: string, details: { kind: string; optional?: boolean }, arm: Arm): void;
  /** Clearing a fault that has already ended does nothing. */
  clear(name: string): void;
  /** Clears a fault that has had no effect, and says that the contract goes on without it. */
  waive(name: string, text: string): void;
  clearAll(): void;
  isOpen(kind: string): boolean;
  /** Returns a function that says whether any fault has been open at some time since this call. */
  watch(): () => boolean;
  /** Whether any fault of this run has had an effect yet. */
  anyHasFired(): boolean;
}

export function createFaults(recorder: Recorder, recheck: () => void): Faults {
  const open = new Map<string, { kind: string; disarm(): void }>();
  let opened = 0;
  let hasFired = false;

  function clear(fault: string) {
    const disarm = open.get(fault)?.disarm;
    if (!disarm) return;
    open.delete(fault);
    recorder.record({ type: 'fault.cleared', fault });
    disarm();
    recheck();
  }

  return {
    open(fault, { kind, optional }, arm) {
      opened++;
      recorder.record({ type: 'fault.opened', fault, after: { kind, ...(optional && { optional }) } });
      const fire = (text: string) => {
        hasFired = true;
        recorder.record({ type: 'fault.fired', fault, text });
        recheck();
      };
      open.set(fault, { kind, disarm: arm(fire) });
    },
    clear,
    waive(fault, text) {
      recorder.record({ type: 'fault.waived', fault, text, after: { givenUp: true } });
      clear(fault);
    },
    watch() {
      const ended = opened - open.size;
      return () => opened > ended;
    },
    anyHasFired: () => hasFired,
    clearAll: () => [...open.keys()].forEach(clear),
    isOpen: (kind) => [...open.values()].some((fault) => fault.kind === kind),
  };
}
