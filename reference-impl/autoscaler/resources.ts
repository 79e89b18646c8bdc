/** Cores, bytes and pod slots, all in thousandths so that sums are exact. */
export interface Resources {
  cpu: number;
  memory: number;
  pods: number;
}

const SUFFIXES: Record<string, number> = {
  '': 1,
  n: 1e-9,
  u: 1e-6,
  m: 1e-3,
  k: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
  P: 1e15,
  E: 1e18,
  Ki: 2 ** 10,
  Mi: 2 ** 20,
  Gi: 2 ** 30,
  Ti: 2 ** 40,
  Pi: 2 ** 50,
  Ei: 2 ** 60,
};

function thousandths(quantity = '0'): number {
  const [, digits, suffix = ''] = /^([+-]?[\d.]+(?:[eE][+-]?\d+)?)([a-zA-Z]*)$/.exec(quantity) ?? [];
  const value = Number(digits) * (SUFFIXES[suffix] ?? Number.NaN);
  if (Number.isNaN(value)) throw new Error(`"${quantity}" is not a Kubernetes quantity`);
  return Math.round(value * 1000);
}

export function parseResources({ cpu, memory, pods }: Record<string, string> = {}): Resources {
  return { cpu: thousandths(cpu), memory: thousandths(memory), pods: thousandths(pods) };
}

export function plus(a: Resources, b: Resources): Resources {
  return { cpu: a.cpu + b.cpu, memory: a.memory + b.memory, pods: a.pods + b.pods };
}

export function minus(a: Resources, b: Resources): Resources {
  return { cpu: a.cpu - b.cpu, memory: a.memory - b.memory, pods: a.pods - b.pods };
}

export function covers(room: Resources, wanted: Resources): boolean {
  return room.cpu >= wanted.cpu && room.memory >= wanted.memory && room.pods >= wanted.pods;
}
