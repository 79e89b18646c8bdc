/** A Kubernetes quantity as YAML gives it, such as `2`, `500m` or `16Gi`. */
export type Quantity = string | number;

/** CPU in millicores and memory in bytes. */
export interface Resources {
  cpu: number;
  memory: number;
}

const UNITS: Record<string, number> = {
  '': 1,
  m: 1e-3,
  k: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
  Ki: 2 ** 10,
  Mi: 2 ** 20,
  Gi: 2 ** 30,
  Ti: 2 ** 40,
};

export const QUANTITY = /^(\d+(?:\.\d+)?)(m|k|[MGT]|[KMGT]i)?$/;

function amountOf(quantity: Quantity = 0): number {
  const [, digits = 0, unit = ''] = QUANTITY.exec(`${quantity}`) ?? [];
  return Number(digits) * (UNITS[unit] ?? 1);
}

export function resourcesOf({ cpu, memory }: { cpu?: Quantity; memory?: Quantity } = {}): Resources {
  return { cpu: Math.round(amountOf(cpu) * 1000), memory: Math.round(amountOf(memory)) };
}
