export interface Shortage {
  /** The pool that is short. Every pool, if absent. */
  group?: string;
  /** How many more launches succeed. */
  remaining: number;
  onRefusal?(): void;
}

/** The supply of servers below a machine API. A Machine that is refused one stays, and waits for the supply to change. */
export interface Capacity {
  /** Returns the function that ends the shortage. */
  limit(shortage: Shortage): () => void;
  /** Asks for a server for this machine, and says whether there was one. */
  take(pool: string | undefined, machine: string): boolean;
  isRefused(machine: string): boolean;
  /** The listener is told of each machine that is refused, and again when it may ask once more. */
  subscribe(listener: (machine: string) => void): void;
}

export function createCapacity(): Capacity {
  const shortages = new Set<Shortage>();
  const refused = new Set<string>();
  const listeners: ((machine: string) => void)[] = [];

  function announce(machine: string) {
    for (const listener of listeners) listener(machine);
  }

  function retryRefused() {
    const waiting = [...refused];
    refused.clear();
    waiting.forEach(announce);
  }

  return {
    limit(shortage) {
      const own = { ...shortage };
      shortages.add(own);
      retryRefused();
      return () => {
        shortages.delete(own);
        retryRefused();
      };
    },
    take(pool, machine) {
      const limits = [...shortages].filter(({ group }) => group === undefined || group === pool);
      const exhausted = limits.filter(({ remaining }) => remaining <= 0);
      if (exhausted.length === 0) {
        for (const shortage of limits) shortage.remaining--;
        return true;
      }
      for (const shortage of exhausted) shortage.onRefusal?.();
      refused.add(machine);
      announce(machine);
      return false;
    },
    isRefused: (machine) => refused.has(machine),
    subscribe: (listener) => void listeners.push(listener),
  };
}
