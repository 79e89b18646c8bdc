import { readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { UsageError } from '../../model/usage-error.ts';
import { findProgram } from '../../system/processes/find-program.ts';
import { hasEnded, OWNER } from '../../system/processes/owner.ts';
import { runToEnd } from '../../system/processes/run-to-end.ts';
import { makeScratchDirectory } from '../../system/processes/scratch-directory.ts';
import type { Cluster, ClusterSettings } from './cluster.ts';
import { joinCluster } from './shared/join-cluster.ts';

/**
 * The name of a temporary cluster is this prefix and then its owning process, so that a later command can delete it if
 * that process was killed.
 */
const TEMPORARY = 'scalesafe-tmp-';
const KEPT_NAME = 'scalesafe';
const ERROR_LINES = 6;

export async function start(settings: ClusterSettings, signal?: AbortSignal): Promise<Cluster> {
  const { kindName, keepCluster, kubernetesVersion } = settings;
  const name = kindName ?? (keepCluster ? KEPT_NAME : `${TEMPORARY}${OWNER}`);
  const config = await configFlags(settings);
  const existing = await kind(['get', 'clusters'], signal);
  const reused = existing.includes(name);
  if (kindName !== undefined && !reused && !keepCluster) {
    throw new UsageError(
      `There is no kind cluster "${name}" (there is: ${existing.join(', ') || 'none'}). ` +
        'Add --keep-cluster to create it, or leave out --kind-name for a temporary one.',
    );
  }

  const scratch = await makeScratchDirectory();
  // Without --kubeconfig, kind edits the user's own file and switches their current context.
  const kubeconfig = join(scratch.path, 'kubeconfig');
  const remove = (cluster: string) => kind(['delete', 'cluster', '--name', cluster, '--kubeconfig', kubeconfig]);
  const leave = (removing: boolean) => Promise.resolve(removing && remove(name)).finally(scratch.remove);
  try {
    for (const other of existing) {
      if (other.startsWith(TEMPORARY) && hasEnded(other.slice(TEMPORARY.length))) await remove(other);
    }
    if (reused) {
      await writeFile(kubeconfig, (await kind(['get', 'kubeconfig', '--name', name], signal)).join('\n'));
    } else {
      const image = settings.kindImage ?? (kubernetesVersion && `kindest/node:${kubernetesVersion}`);
      const flags = ['--name', name, '--kubeconfig', kubeconfig, '--wait', '2m', ...(image ? ['--image', image] : [])];
      await kind(['create', 'cluster', ...flags, ...config], signal);
    }
    const temporary = !reused && !keepCluster;
    const where = `The kind cluster "${name}"`;
    const cluster = await joinCluster({ name: 'kind', kubeconfig, where, temporary, signal });
    let stopped: Promise<void> | undefined;
    const stop = () => {
      stopped ??= cluster.stop().finally(() => leave(temporary));
      return stopped;
    };
    return { ...cluster, stop };
  } catch (error) {
    // A cluster whose creation failed is deleted even with --keep-cluster. If that fails too, the first error is still
    // the one to report.
    await leave(!reused).catch(() => {});
    throw error;
  }
}

export async function check(settings: ClusterSettings): Promise<string> {
  await configFlags(settings);
  const [version = 'kind'] = await kind(['version']);
  const clusters = await kind(['get', 'clusters']);
  return `${version}; clusters to reuse: ${clusters.join(', ') || 'none'}`;
}

async function configFlags({ kindConfig }: ClusterSettings): Promise<string[]> {
  if (kindConfig === undefined) return [];
  await readFile(kindConfig).catch(({ code }) => {
    throw new UsageError(`--kind-config: cannot read ${kindConfig} (${code}). Give a file that kind's --config takes.`);
  });
  return ['--config', resolve(kindConfig)];
}

async function kind(args: string[], signal?: AbortSignal): Promise<string[]> {
  const program = findProgram('kind', process.env.PATH);
  if (!program) throw new UsageError('There is no kind on PATH. Install it from https://kind.sigs.k8s.io.');
  // kind is the user's own tool, and needs their environment to find their container engine.
  const { succeeded, how, stdout, stderr } = await runToEnd({ command: [program, ...args], env: process.env }, signal);
  if (succeeded) return stdout;
  const fix = args[0] === 'create' ? ', and that it can get the node image (--kind-image)' : '';
  throw new UsageError(
    [
      `\`kind ${args.slice(0, 2).join(' ')}\` failed (${how}). Check that a container engine is running${fix}. It said:`,
      ...explanation(stderr),
    ].join('\n  '),
  );
}

/**
 * Picks out the lines that say what went wrong. kind prints an ERROR line, which may continue on indented lines, and
 * then the whole output of the command that failed. If that was kubeadm, its own error is followed by a Go stack trace.
 */
function explanation(stderr: string[]): string[] {
  const lines = stderr.filter((line) => line.trim() !== '');
  const start = lines.findIndex((line) => line.startsWith('ERROR:'));
  if (start < 0) return lines.slice(-ERROR_LINES);
  const end = lines.findIndex((line, index) => index > start && /^\S/.test(line));
  if (end < 0) return lines.slice(start, start + ERROR_LINES);
  const causes = lines.slice(end).filter((line) => /^(Command Output:|error\b|\s*\[ERROR )/i.test(line));
  return [...lines.slice(start, end), ...causes].slice(0, ERROR_LINES);
}
