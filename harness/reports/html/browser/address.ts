/** Where the reader is, and what they have chosen to see. It lives in the fragment, so a link or a reload keeps it. */
export interface Address {
  run?: string;
  seed?: string;
  event?: string;
  /** Which events are listed. */
  list?: string;
  axis?: string;
  /** The text that the log is searched for, and whether only its errors are shown. */
  log?: string;
  lines?: string;
  /** The text and the verdict by which the matrix is filtered. */
  filter?: string;
  verdict?: string;
}

/** What the browser keeps for this entry of its history. It survives a reload, but is not part of a shared link. */
export interface Visit {
  /** The address of the matrix, with its filter, from which the reader came. */
  matrix?: string;
  /** The page chose the event in the address, and the reader did not. */
  automatic?: boolean;
}

export const readAddress = (): Address => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
export const readVisit = (): Visit => history.state ?? {};

export function linkTo(address: Address): string {
  const pairs = Object.entries(address).filter(([, value]) => value);
  return `#${`${new URLSearchParams(pairs)}`.replaceAll('%2F', '/').replaceAll('%40', '@') || 'all'}`;
}

/** Changes some keys of the address, without adding to the browser's history. */
export function updateAddress(change: Address, visit: Visit = {}): void {
  try {
    history.replaceState({ ...readVisit(), ...visit }, '', linkTo({ ...readAddress(), ...change }));
  } catch {
    // Safari throws when the address changes too often, as it does while a key is held. The page must go on working.
  }
}
