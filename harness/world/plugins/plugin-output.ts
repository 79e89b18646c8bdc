import { createScrubber } from '../../system/secrets/scrubber.ts';

/** What one plugin prints. It is passed on in whole lines, so that a secret cannot slip through in two pieces. */
export interface PluginOutput {
  write(text: string): void;
  /** Hides these secrets from now on, and any that are added to the list later. */
  hide(secrets: readonly string[]): void;
  scrub(text: string): string;
  /** Holds lines back until `release`, while the plugin has not yet said what its secrets are. */
  hold(): void;
  release(): void;
  /** Passes on whatever is left. */
  flush(): void;
}

export function createPluginOutput(print: (text: string) => void): PluginOutput {
  const lists: (readonly string[])[] = [];
  let pending = '';
  let held = false;

  const scrub = (text: string) => createScrubber(lists.flat()).text(text);

  function pass(end: number) {
    const text = pending.slice(0, end);
    pending = pending.slice(end);
    if (text) print(scrub(text));
  }

  const passLines = () => held || pass(pending.lastIndexOf('\n') + 1);

  return {
    scrub,
    write(text) {
      pending += text;
      passLines();
    },
    hide: (secrets) => void lists.push(secrets),
    hold() {
      held = true;
    },
    release() {
      held = false;
      passLines();
    },
    flush: () => pass(pending.length),
  };
}
