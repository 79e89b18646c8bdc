const BACK_OFF_LOOPS = 10;

/** Remembers which pools or nodes to leave alone for some loops. That only saves effort, so a restart may forget it. */
export function createBackOff() {
  const loopsLeft = new Map<string, number>();
  return {
    start: (name: string) => void loopsLeft.set(name, BACK_OFF_LOOPS),
    has: (name: string) => loopsLeft.has(name),
    tick() {
      for (const [name, left] of loopsLeft) {
        if (left > 1) loopsLeft.set(name, left - 1);
        else loopsLeft.delete(name);
      }
    },
  };
}
