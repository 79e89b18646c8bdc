import { createHash } from 'node:crypto';

/** Each group has one template, with one version. The suffix also meets EC2's minimum of three characters. */
export function launchTemplateOf(group: string) {
  return { id: `lt-${createHash('sha256').update(group).digest('hex').slice(0, 17)}`, name: `${group}-template` };
}
