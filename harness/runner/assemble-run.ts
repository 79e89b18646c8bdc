import { seededRandom } from '../../fakes/random.ts';
import { type Clock, sleep } from '../../fakes/time/clock.ts';
import type { Tenancy } from '../world/clusters/cluster.ts';
import { poolsOf } from '../contract/given.ts';
import type { Controller } from '../world/controllers/controller.ts';
import { createGateway } from '../world/gateway/gateway.ts';
import { clusterBackend } from '../world/gateway/kubernetes.ts';
import type { Event } from '../model/event.ts';
import type { JournalHeader } from '../judge/journal.ts';
import { createReferee } from '../judge/monitor.ts';
import type { Casting, Platform } from '../world/platforms/platform.ts';
import { type Cast, createPlayer } from './running-controller.ts';
import { createControllerLog } from './controller-log.ts';
import { createWorld, populate } from '../world/create-world.ts';
import { createFaults } from './faults.ts';
import { watchGrowth } from './growth.ts';
import { withoutSecrets } from './redact.ts';
import type { Run } from './run.ts';
import { createWaiting, Halt } from './waiting.ts';

interface StageOptions {
  header: JournalHeader;
  platform: Platform;
  casting: Casting;
  controllers: readonly Controller[];
  tenancy: Tenancy;
  clock: Clock;
  onEvent?(event: Event): void;
}

/** Longer than the slowest default timer of the controllers we know: 15 minutes for a machine to come up. */
const UNHURRIED_PATIENCE_MS = 30 * 60_000;

/** Wires one run together. Nothing moves until `open`, and `close` undoes whatever part of it has happened. */
export function createStage({ header, platform, casting, controllers, tenancy, clock, onEvent }: StageOptions) {
  const { contract, seed, time } = header;
  const start = clock.now();
  const pools = poolsOf(contract.given);
  const referee = createReferee(header);
  const waiting = createWaiting(clock);
  const log = createControllerLog();
  const cast: Cast = new Map();
  const secrets = controllers.flatMap((controller) => controller.secrets);
  const redact = (text: string) => withoutSecrets(text, secrets);
  const overflow = watchGrowth();
  const cleanUps: (() => unknown)[] = [];
  let closed = false;

  const breakDown = (message: string) => waiting.halt(new Halt('broken', redact(message)));
  const onError = (error: unknown) =>
    breakDown(`The run broke on ${platform.name}: ${(error as Error)?.message ?? error}`);

  function follow(event: Event) {
    const excess = overflow(event);
    if (excess) breakDown(excess);
    referee.observe(event);
    onEvent?.(event);
  }

  const random = seededRandom(seed);
  const parts = createWorld({
    clock,
    random,
    tenancy,
    casting,
    pools,
    onEvent: follow,
    onChange: waiting.pulse,
    onError,
  });
  const { world, timeline } = parts;

  async function open(): Promise<{ run: Run; begin(): Promise<void> }> {
    const plane = await timeline.turn({ actor: 'scenario' }, () => platform.start(world));
    secrets.push(...(plane.api?.secrets ?? []));
    const gateway = createGateway({
      backends: { cluster: clusterBackend({ ...world, api: tenancy.api, namer: plane.namer }), platform: plane.api },
      timeline,
      redact,
      onError,
      onRequest: (exchange) => cast.get(exchange.role)?.see(exchange, clock.now()),
      onProgress: waiting.pulse,
    });
    void waiting.halted.then(gateway.close);

    for (const controller of controllers) {
      const { role } = controller;
      const attached = await controller.attach({
        clock,
        virtual: time === 'virtual',
        cluster: gateway.handler(role, 'cluster'),
        platform: plane.api && gateway.handler(role, 'platform'),
        variables: (url) => ({
          SCALESAFE_NAMESPACE: tenancy.namespace,
          SCALESAFE_POOLS: pools.map(({ name }) => name).join(','),
          ...plane.api?.variables(url),
        }),
        pools,
        log(text) {
          log.add({ time: clock.now() - start, role, text: redact(text) });
          if (cast.get(role)?.hear(text)) waiting.pulse();
        },
        note: (text) => timeline.record({ type: 'note', text: redact(text) }),
        onExit: (how) => breakDown([`The ${role} ended with ${how}. Its last lines:`, ...log.tail(role)].join('\n')),
      });
      if (closed) return attached.dispose().then(() => new Promise(() => {}));
      cleanUps.push(attached.dispose);
      cast.set(role, createPlayer(controller, attached, timeline));
      await timeline.turn({ actor: 'scenario' }, async () => plane.connect?.(role, attached.cluster));
    }

    const releaseLaunches = await populate({ ...parts, plane }, pools);
    timeline.record({ type: 'run.started' });
    const patienceMs = time === 'aged' ? Math.max(...controllers.map((one) => one.patienceMs)) : UNHURRIED_PATIENCE_MS;
    const faults = createFaults(timeline, waiting.pulse);
    let begun = false;
    return {
      run: { ...parts, contract, time, patienceMs, plane, gateway, faults, cast, referee, waiting },
      async begin() {
        if (begun) return;
        begun = true;
        // On a real server the scheduler takes time, and half of its work is another scenario than the whole.
        while (world.backstage.busy()) await sleep(clock, 5);
        releaseLaunches();
        for (const player of cast.values()) await player.do('start');
      },
    };
  }

  async function close() {
    closed = true;
    waiting.halt(new Halt('interrupted', 'The run is over.'));
    await Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp()));
  }

  return { open, close, onError, timeline, referee, waiting, log };
}
