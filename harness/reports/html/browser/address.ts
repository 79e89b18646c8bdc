/** Where the reader is. It lives in the fragment, so that any view can be linked to. */
export interface Address {
  run?: string;
  seed?: number;
  event?: number;
}

export function readAddress(): Address {
  const query = new URLSearchParams(location.hash.slice(1));
  const number = (key: string) => (/^\d+$/.test(query.get(key) ?? '') ? Number(query.get(key)) : undefined);
  return { run: query.get('run') ?? undefined, seed: number('seed'), event: number('event') };
}

export function linkTo(address: Address): string {
  const pairs = Object.entries(address).flatMap(([key, value]) => (value === undefined ? [] : [[key, `${value}`]]));
  return `#${`${new URLSearchParams(pairs)}`.replaceAll('%2F', '/').replaceAll('%40', '@') || 'all'}`;
}
