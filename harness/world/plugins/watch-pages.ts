import type { CloudControls } from '../../../fakes/cloud/cloud.ts';

interface Limit {
  size: number;
  onCut?(list: string): void;
  restore(): void;
}

/**
 * A plugin's `page` does not say whether it has cut a reply short, and a contract on paging must not pass unless it
 * has. So while pages are short, each read is also answered with whole pages, and the two replies are compared.
 */
export function watchPages(cloud: CloudControls, shorten: (size: number) => () => void) {
  const limits = new Set<Limit>();

  function leavesOut(short: string, whole: string): boolean {
    const [shown, all] = [short, whole].map((text) => new Set(text.split(/[^\w-]+/)));
    return cloud
      .groups()
      .flatMap(({ name, instances }) => [name, ...[...instances.values()].flatMap((one) => [one.id, one.name])])
      .some((word) => all?.has(word) && !shown?.has(word));
  }

  return {
    page(size: number, onCut?: Limit['onCut']) {
      const limit = { size, onCut, restore: shorten(size) };
      limits.add(limit);
      return () => {
        if (limits.delete(limit)) limit.restore();
      };
    },
    async check(list: string, reply: Response, readAgain: () => Promise<Response | undefined>) {
      const lifted = [...limits];
      if (lifted.length === 0) return;
      for (const limit of lifted.toReversed()) {
        limit.restore();
        limit.restore = () => {};
      }
      const whole = await readAgain();
      for (const limit of limits) if (lifted.includes(limit)) limit.restore = shorten(limit.size);
      if (!whole?.ok || !leavesOut(await reply.clone().text(), await whole.text())) return;
      for (const limit of limits) limit.onCut?.(list);
    },
  };
}
