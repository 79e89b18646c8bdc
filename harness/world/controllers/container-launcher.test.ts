import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { findEngine, OWNER_LABEL } from '../../system/processes/container-engine.ts';
import { OWNER } from '../../system/processes/owner.ts';
import { attachProcess } from './attach-process.ts';
import { containerLauncher } from './container-launcher.ts';

/** Any busybox image. Naming one also allows these tests to use the container engine. */
const image = process.env.SCALESAFE_TEST_IMAGE;
const PATIENT = { timeout: 60_000 };

async function containersOf(owner) {
  const { dockerode } = (await findEngine()).container;
  return dockerode.listContainers({ all: true, filters: { label: [`${OWNER_LABEL}=${owner}`] } });
}

async function attach(script) {
  const seen = { paths: [], log: [], exits: [] };
  const link = {
    cluster: async () => new Response(),
    async platform({ url }) {
      seen.paths.push(new URL(url).pathname);
      return new Response();
    },
    variables: (url) => ({ PLATFORM: url }),
    pools: [],
    log: (line) => seen.log.push(line),
    onExit: (how) => seen.exits.push(how),
  };
  const program = { command: ['sh', '-c', script], env: {}, files: { 'conf/url': '${PLATFORM}' } };
  const attached = await attachProcess(program, link, (await containerLauncher(image)).launcher);
  onTestFinished(attached.dispose);
  return { ...attached, ...seen };
}

describe.skipIf(!image)('a controller in a container', () => {
  it('clears the containers of a killed run, and not those of one on another machine', async () => {
    const { dockerode } = (await findEngine()).container;
    const [ended, elsewhere] = [OWNER.replace(/\d+$/, '99999999'), 'elsewhere-99999999'];
    for (const owner of [ended, elsewhere]) {
      const container = await dockerode.createContainer({ Image: image, Labels: { [OWNER_LABEL]: owner } });
      onTestFinished(() => container.remove().catch(() => {}));
    }
    await containerLauncher(image);
    expect([(await containersOf(ended)).length, (await containersOf(elsewhere)).length]).toEqual([0, 1]);
  });

  it('reaches the gateway, and can be paused, resumed, killed and started again', async () => {
    const call = (path) => `wget -Y off -q -O - "$(cat ~/conf/url)/${path}"`;
    const { start, pause, resume, kill, dispose, paths, exits } = await attach(
      `${call('start')}; (while :; do ${call('loop')}; sleep 0.05; done) & wait`,
    );
    await start();
    await expect.poll(() => paths, PATIENT).toContain('/loop');
    await pause();
    const before = paths.length;
    await delay(1000);
    // One request may already have been in flight when the container was paused.
    expect(paths.length).toBeLessThanOrEqual(before + 1);
    await resume();
    await expect.poll(() => paths.length, PATIENT).toBeGreaterThan(before + 1);
    await kill();
    expect(await containersOf(OWNER)).toEqual([]);
    await start();
    await expect.poll(() => paths.filter((path) => path === '/start'), PATIENT).toHaveLength(2);
    await pause();
    await dispose();
    expect([await containersOf(OWNER), exits]).toEqual([[], []]);
  });

  it('reports its exit after its last lines, which do not show the token', async () => {
    const { start, log, exits } = await attach('touch ~/state /tmp/state && echo "$PLATFORM" >&2; exit 4');
    await start();
    await expect.poll(() => exits, PATIENT).toEqual(['exit code 4']);
    expect(log).toEqual([expect.stringMatching(/:\d+\/\[token\]$/)]);
    expect(await containersOf(OWNER)).toEqual([]);
  });
});
