import { parseDocument } from 'yaml';
import { z } from 'zod';
import type { Taint } from '../../kubernetes/actors/objects.ts';
import { listAt } from '../../kubernetes/server/json.ts';
import { Unmodelled } from '../refusal.ts';

export interface KubeletSettings {
  labels: Record<string, string>;
  taints: Taint[];
}

const taints = z.array(
  z.object({
    key: z.string().min(1),
    value: z.string().optional(),
    effect: z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute']),
  }),
);

/**
 * User data is a program, which the fake cannot run. It finds in it the labels and taints that the kubelet is given:
 * as flags anywhere, or in the NodeConfig that Amazon Linux 2023 reads.
 */
export function kubeletSettingsIn(userData = ''): KubeletSettings {
  const labels = listOf('node-labels', userData).map((pair) => pair.split('='));
  const fromFlags = listOf('register-with-taints', userData).map((text) => {
    const [pair = '', effect] = text.split(':');
    const [key, value] = pair.split('=');
    return { key, ...(value && { value }), effect };
  });
  const fromConfig = nodeConfigsIn(userData).flatMap((one) => listAt(one, 'spec.kubelet.config.registerWithTaints'));
  const parsed = taints.safeParse([...fromFlags, ...fromConfig]);
  if (!parsed.success) throw new Unmodelled('a taint in its user data with which no kubelet would start');
  return { labels: Object.fromEntries(labels.map(([key, value = '']) => [key, value])), taints: parsed.data };
}

function listOf(flag: string, userData: string): string[] {
  const uses = userData.matchAll(new RegExp(`--${flag}[= ][\\\\"']*([\\w./=:,-]*)`, 'g'));
  return [...uses].flatMap(([, list = '']) => list.split(',')).filter(Boolean);
}

/** Each part of a MIME archive follows a line that starts with two dashes. Its header reads as YAML too. */
function nodeConfigsIn(userData: string): unknown[] {
  const parts = userData.split(/^--.*$/m).filter((part) => /^kind: NodeConfig\s*$/m.test(part));
  return parts.map((part) => {
    const document = parseDocument(part);
    if (document.errors.length > 0) throw new Unmodelled('a NodeConfig that is not YAML');
    return document.toJS();
  });
}
