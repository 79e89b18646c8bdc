import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { Collection } from '../../../../fakes/kubernetes/object-cache.ts';
import type { Role } from '../../../model/event.ts';
import type { Change } from '../call.ts';

/**
 * Declares writes to one kind of object whose consequences the world plays. Rules add up. A write that no rule covers,
 * and that is not harmless, keeps the run from passing.
 */
export interface WriteRule {
  on: Collection;
  /** The role whose writes it covers. By default it covers every role's. */
  by?: Role;
  /** `delete` covers deleting a collection too. Updates and patches are covered by `fields`. */
  verbs?: readonly ('create' | 'delete' | 'evict')[];
  /**
   * The fields that may change, each with all that lies below it. The key of a label, an annotation or an item in a
   * list stands in brackets, where `*` matches any text: `metadata.annotations[example.com/*]`.
   */
  fields?: readonly string[];
  /** Parts of `fields` that the rule does not cover. */
  except?: readonly string[];
  /** Narrows `fields` to certain values. `object` is the object as the write has left it. */
  when?(change: Change, object: KubeObject): boolean;
  /**
   * For `fields` that do their harm after the run if they are left on an object that stays. A write is unmodelled if it
   * leaves this false while one of them, set by a controller, is still there.
   */
  onlyWhile?(object: KubeObject): boolean;
  /** Says what is wrong with an object that the world would lose sight of, as in `which leaves it in no pool`. */
  whyNotPlayed?(object: KubeObject): string | undefined;
  /** The platform deletes these objects when their owner goes, as the garbage collector would. It holds for any role. */
  garbageCollected?: boolean;
}

export const forRole = (by: Role, rules: WriteRule[]): WriteRule[] => rules.map((rule) => ({ ...rule, by }));

export function coversChange(
  { fields = [], except = [], when }: WriteRule,
  change: Change,
  object: KubeObject,
): boolean {
  const holdsChange = (field: string) => patternOf(field).test(change.path);
  return fields.some(holdsChange) && !except.some(holdsChange) && (when?.(change, object) ?? true);
}

const patterns = new Map<string, RegExp>();

function patternOf(field: string): RegExp {
  const known = patterns.get(field);
  if (known) return known;
  const source = field.replace(/[^\w*]/g, '\\$&').replaceAll('*', '[^\\]]*');
  const pattern = new RegExp(`^${source}($|[.[])`);
  patterns.set(field, pattern);
  return pattern;
}
