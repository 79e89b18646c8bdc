/** What a name is the name of. It is also the first word of the made-up name, as in `pool-1`. */
export type Named = 'pool' | 'machine' | 'app' | 'budget' | 'user' | 'zone' | 'key' | 'value';

/**
 * Gives each real name the name that imported files use for it, so that they can be shared. One map serves a whole
 * import, so a pool or a machine is called the same in the fleet, in the timeline and in the drafted incident.
 */
export interface Names {
  /**
   * The name for a real one. Further arguments are other real names of the same thing, such as the name of an
   * instance's Node. The result is a valid name in a contract, even where real names are kept.
   */
  of(what: Named, real: string, ...aliases: string[]): string;
  /** The name that a real one has already been given. */
  find(what: Named, real: string): string | undefined;
  /** Each name that was given, with the real names that it stands for. */
  entries(): [name: string, real: string[]][];
  readonly keepsReal: boolean;
}

export function createNames({ keep = false } = {}): Names {
  const given = new Map<string, string>();
  const realNames = new Map<string, string[]>();
  const counts = new Map<Named, number>();
  const find = (what: Named, real: string) => given.get(`${what} ${real}`);

  function invent(what: Named, real: string): string {
    const kept = keep ? asContractName(real) : '';
    let name = kept;
    while (name === '' || realNames.has(name)) {
      counts.set(what, (counts.get(what) ?? 0) + 1);
      name = `${kept || what}-${counts.get(what)}`;
    }
    realNames.set(name, []);
    return name;
  }

  function of(what: Named, real: string, ...aliases: string[]): string {
    const all = [real, ...aliases];
    const name = all.map((one) => find(what, one)).find(Boolean) ?? invent(what, real);
    for (const one of all) {
      if (find(what, one)) continue;
      given.set(`${what} ${one}`, name);
      realNames.get(name)?.push(one);
    }
    return name;
  }

  return { of, find, entries: () => [...realNames], keepsReal: keep };
}

const asContractName = (real: string): string =>
  real
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^(?=\d)/, 'n')
    .slice(0, 34)
    .replace(/^-|-$/g, '');
