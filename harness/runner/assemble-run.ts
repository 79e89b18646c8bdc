import { seededRandom } from '../../fakes/random.ts';
import { type Clock, sleep } from '../../fakes/time/clock.ts';
import { poolsOf } from '../contract/given.ts';
import type { JournalHeader } from '../judge/journal.ts';
import { createMonitor } from '../judge/monitor.ts';
import type { Event, Role } from '../model/event.ts';
import { TIMEOUTS } from '../model/timeouts.ts';
import type { Tenancy } from '../world/clusters/cluster.ts';
import type { Controller } from '../world/controllers/controller.ts';
import { createWorld, populate } from '../world/create-world.ts';
import { createGateway } from '../world/gateway/gateway.ts';
import { clusterBackend } from '../world/gateway/kubernetes.ts';
import type { Participants, Platform } from '../world/platforms/platform.ts';
import { createBarriers } from './barriers.ts';
import { createControllerLog } from './controller-log.ts';
import { createFaults } from './faults.ts';
import { watchGrowth } from './growth.ts';
import { withoutSecrets } from './redact.ts';
import { createRunningController, type RunningController } from './running-controller.ts';
import type { StepContext } from './steps/context.ts';

import { createWaiting, Halt } from './waiting.ts';

interface AssemblyOptions {
  header: JournalHeader;
  platform: Platform;
  participants: Participants;
  controllers: readonly Controller[];
  tenancy: Tenancy;
  clock: Clock;
  onEvent?(event: Event): void;
}

/** Wires one run together. Nothing moves until `open`, and `close` undoes whatever part of it has happened. */
export function assembleRun({ header, platform, participants, controllers, tenancy, clock, onEvent }: AssemblyOptions) {
  const { contract, seed, time } = header;
  const start = clock.now();
  const pools = poolsOf(contract.given);
  const monitor = createMonitor(header);
  const waiting = createWaiting(clock);
  const log = createControllerLog();
  const running = new Map<Role, RunningController>();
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
    monitor.observe(event);
    onEvent?.(event);
  }

  const random = seededRandom(seed);
  const parts = createWorld({
    clock,
    random,
    tenancy,
    participants,
    pools,
    onEvent: follow,
    onChange: waiting.recheck,
    onError,
  });
  const { world, recorder } = parts;

  async function open(): Promise<{ context: StepContext; begin(): Promise<void> }> {
    const plane = await recorder.writeSection({ actor: 'scenario' }, () => platform.start(world));
    secrets.push(...(plane.api?.secrets ?? []));
    const gateway = createGateway({
      backends: { cluster: clusterBackend({ ...world, api: tenancy.api, namer: plane.namer }), platform: plane.api },
      recorder,
      redact,
      onError,
      onRequest: (exchange) => running.get(exchange.role)?.see(exchange, clock.now()),
      onProgress: waiting.recheck,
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
          if (running.get(role)?.hear(text)) waiting.recheck();
        },
        note: (text) => recorder.record({ type: 'note', text: redact(text) }),
        onExit: (how) => breakDown([`The ${role} ended with ${how}. Its last lines:`, ...log.tail(role)].join('\n')),
      });
      if (closed) return attached.dispose().then(() => new Promise(() => {}));
      cleanUps.push(attached.dispose);
      running.set(role, createRunningController(controller, attached, recorder));
      await recorder.writeSection({ actor: 'scenario' }, async () => plane.connect?.(role, attached.cluster));
    }

    const releaseLaunches = await populate({ ...parts, plane }, pools);
    recorder.record({ type: 'run.started' });
    const patienceMs =
      time === 'aged' ? Math.max(...controllers.map((one) => one.patienceMs)) : TIMEOUTS.unhurriedPatience;
    const faults = createFaults(recorder, waiting.recheck);
    const { fleet } = monitor;
    const hasWorkLeft = () =>
      recorder.events.filter(({ type }) => type === 'step').length === contract.steps.length &&
      monitor.violations.length === 0 &&
      monitor.unfinished();
    const barriers = createBarriers({
      world,
      time,
      patienceMs,
      plane,
      gateway,
      faults,
      controllers: running,
      recorder,
      fleet,
      waiting,
      hasWorkLeft,
    });
    const { kubelet, objectCache, platformTasks } = world;
    const { workloads } = parts;
    let begun = false;
    return {
      context: {
        role: contract.role,
        clock,
        fleet,
        kubelet,
        objectCache,
        platformTasks,
        workloads,
        plane,
        gateway,
        faults,
        controllers: running,
        recorder,
        barriers,
      },
      async begin() {
        if (begun) return;
        begun = true;
        // Wait until every starting pod is bound. A controller that started earlier would see pending pods and scale up.
        while (world.platformTasks.busy()) await sleep(clock, 5);
        releaseLaunches();
        for (const controller of running.values()) await controller.do('start');
      },
    };
  }

  async function close() {
    closed = true;
    waiting.halt(new Halt('interrupted', 'The run is over.'));
    await Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp()));
  }

  return { open, close, onError, recorder, monitor, waiting, log };
}
