import { Refusal } from './refusal.ts';

interface PageRequest<Item> {
  /** A token is good only for the listing that gave it out. */
  listing: string;
  /** Unique, and the order of the listing. A token holds a key, so items that come and go shift no others. */
  keyOf(item: Item): string;
  size: number;
  token?: string;
}

export interface Pager {
  page<Item>(items: Iterable<Item>, request: PageRequest<Item>): { items: Item[]; token?: string };
  /**
   * Cuts every page to at most this size, as AWS may at any time. `onCut` is told of each listing that this really made
   * shorter. Returns the function that undoes it.
   */
  limit(size: number, onCut?: (listing: string) => void): () => void;
}

export function createPager(): Pager {
  const limits = new Set<{ size: number; onCut?(listing: string): void }>();
  return {
    page(items, { listing, keyOf, size, token }) {
      const after = token ? keyIn(token, listing) : undefined;
      const rest = Array.from(items, (item) => ({ item, key: keyOf(item) }))
        .filter(({ key }) => after === undefined || key > after)
        .sort((a, b) => (a.key < b.key ? -1 : 1));
      const page = rest.slice(0, Math.min(size, ...Array.from(limits, (limit) => limit.size)));
      for (const limit of limits) if (limit.size < Math.min(size, rest.length)) limit.onCut?.(listing);
      const last = page.length < rest.length ? page.at(-1) : undefined;
      return {
        items: page.map(({ item }) => item),
        token: last && Buffer.from(`${listing}/${last.key}`).toString('base64url'),
      };
    },
    limit(size, onCut) {
      if (!Number.isInteger(size) || size < 1) throw new RangeError(`a page holds at least one item, not ${size}`);
      const limit = { size, onCut };
      limits.add(limit);
      return () => void limits.delete(limit);
    },
  };
}

function keyIn(token: string, listing: string): string {
  const content = Buffer.from(token, 'base64url').toString();
  if (content.startsWith(`${listing}/`)) return content.slice(listing.length + 1);
  const code = listing.startsWith('ec2:') ? 'InvalidPaginationToken' : 'InvalidNextToken';
  throw new Refusal(code, `The token '${token}' is invalid.`);
}
