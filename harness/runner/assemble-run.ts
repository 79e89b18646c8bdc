import { seededRandom } from '../../fakes/random.ts';
import { sleep } from '../../fakes/time/clock.ts';
import { poolsOf } from '../contract/given.ts';
import { singlesOutMachines } from '../contract/singles-out-machines.ts';
import type { JournalHeader } from '../judge/journal.ts';
import { createMonitor, type Violation } from '../judge/monitor.ts';
import type { Event, Role, Values } from '../model/event.ts';
import { processOf } from '../model/process-name.ts';
import { createScrubber } from '../system/secrets/scrubber.ts';
import type { Tenancy } from '../world/clusters/cluster.ts';
import type { Controller } from '../world/controllers/controller.ts';
import { createWorld, populate } from '../world/create-world.ts';
import { createEventScrubber } from '../world/event-scrubber.ts';
import { createGateway } from '../world/gateway/gateway.ts';
import { clusterBackend } from '../world/gateway/kubernetes.ts';
import type { Participants, Platform } from '../world/platforms/platform.ts';
import type { RunClock } from '../world/time/run-clock.ts';
import { acrossRestarts } from './across-restarts.ts';
import { attachReplica } from './attach-replica.ts';
import { barriersFor } from './barriers/barriers-for.ts';
import { createWaiting, Halt } from './barriers/waiting.ts';
import { createControllerLog } from './controller-log.ts';
import { createFaults } from './faults.ts';
import { watchGrowth } from './growth.ts';
import { createRunningController, type RunningController } from './running-controller.ts';
import type { RunningProcess } from './running-process.ts';
import type { StepContext } from './steps/context.ts';

interface AssemblyOptions {
  header: JournalHeader;
  platform: Platform;
  participants: Participants;
  controllers: readonly Controller[];
  tenancy: Tenancy;
  clock: RunClock;
  onEvent?(event: Event, violations: readonly Violation[]): void;
}

export type AssembledRun = ReturnType<typeof assembleRun>;

export const horizonOf = (controllers: readonly Controller[]): number =>
  Math.max(...controllers.map(({ horizonMs }) => horizonMs));

/** Wires one run together. Nothing moves until `open`, and `close` undoes whatever part of it has happened. */
export function assembleRun({ header, platform, participants, controllers, tenancy, clock, onEvent }: AssemblyOptions) {
  const { contract, seed } = header;
  const horizonMs = horizonOf(controllers);
  const start = clock.now();
  const pools = poolsOf(contract.given);
  const monitor = createMonitor(header);
  const { fleet } = monitor;
  // Steps see `now` as it is, and not as it was at the last event.
  const updateNow = () => monitor.reach(clock.now() - start);
  const waiting = createWaiting(clock, updateNow);
  const scrubber = createScrubber(controllers.flatMap((controller) => controller.secrets));
  const eventScrubber = createEventScrubber(scrubber, JSON.stringify([contract, header.invariants]));
  const log = createControllerLog(scrubber);
  const running = new Map<Role, RunningController>();
  const overflow = watchGrowth();
  const cleanUps: (() => unknown)[] = [];
  let closed = false;

  const breakDown = (message: string) => waiting.halt(new Halt('broken', message));
  const onError = (error: unknown) =>
    breakDown(`The run broke on ${platform.name}: ${(error as Error)?.message ?? error}`);

  // The monitor follows the true events, so that no secret can change the verdict or what a step does.
  function follow(event: Event, recorded: Event) {
    const excess = overflow(recorded);
    if (excess) breakDown(excess);
    monitor.observe(event);
    onEvent?.(recorded, monitor.violations);
    if (event.role && running.get(event.role)?.noteAnswer(event)) announceLeader(`${processOf(event)}`).catch(onError);
  }

  const random = seededRandom(seed);
  const parts = createWorld({
    clock,
    random,
    tenancy,
    participants,
    pools,
    scrub: eventScrubber.event,
    onEvent: follow,
    onChange: waiting.recheck,
    onError,
  });
  const { world, recorder } = parts;
  const faults = createFaults(recorder, waiting.recheck);
  const supervision = {
    ...{ recorder, clock, faults, breakDown },
    ...{ lastLinesOf: log.tail, isOver: () => closed, recheck: waiting.recheck },
  };
  /** For each process, what tells the platform the address at which that process reaches the cluster. */
  const connections = new Map<string, () => Promise<void>>();

  /** The platform keeps one address for each role. It must be the leader's, or its writes would pass for a standby's. */
  async function announceLeader(name: string) {
    await recorder.writeSection({ actor: 'platform' }, async () =>
      recorder.observe({ type: 'process.elected', text: name }),
    );
    await connections.get(name)?.();
  }

  async function open() {
    const plane = await recorder.writeSection({ actor: 'scenario' }, () =>
      platform.start({ ...world, secrets: scrubber.secrets, singlesOutMachines: singlesOutMachines(contract) }),
    );
    for (const secret of plane.api?.secrets ?? []) scrubber.add(secret);
    // A plugin's handler may take real time to answer.
    const own = plane.api;
    const answer = own?.answer;
    const api: typeof own = own && {
      ...own,
      fetch: (request) => clock.during(own.fetch(request)),
      answer: answer && ((request, client) => clock.during(answer(request, client))),
    };
    const gateway = createGateway({
      backends: {
        cluster: clusterBackend({ ...world, api: tenancy.api, namer: plane.namer, writes: plane.writes }),
        platform: api,
      },
      recorder,
      onError,
      onRequest(exchange) {
        updateNow();
        clock.noteTraffic();
        running.get(exchange.role)?.noteRequest(exchange);
      },
      onProgress: waiting.recheck,
    });
    void waiting.halted.then(gateway.close);

    const surroundings = {
      ...{ clock, gateway, plane, pools, namespace: tenancy.namespace, addSecret: scrubber.add },
      note: (text: string, after?: Values) => void recorder.record({ type: 'note', text, after }),
    };
    for (const controller of controllers) {
      const { role } = controller;
      const ofRole = createRunningController(controller, supervision);
      running.set(role, ofRole);
      const count = role === contract.role ? header.replicas : undefined;
      for (const replica of count ? Array.from({ length: count }, (_, index) => index + 1) : [undefined]) {
        const attached = await attachReplica(controller, replica, surroundings, {
          log(text) {
            log.add({ time: clock.now() - start, afterEvent: recorder.events.length, role, replica, text });
            if (ofRole.noteLogLine(text)) waiting.recheck();
          },
          onExit: (how) => process.noteExit(how),
        });
        if (closed) return attached.dispose().then(() => new Promise<never>(() => {}));
        cleanUps.push(attached.dispose);
        const process: RunningProcess = ofRole.add(attached, replica);
        const connect = () =>
          recorder.writeSection({ actor: 'scenario' }, async () => plane.connect?.(role, attached.cluster));
        connections.set(process.name, connect);
        await connect();
      }
    }

    const releaseLaunches = await populate({ ...parts, plane }, pools, contract.given.budgets);
    recorder.record({ type: 'run.started' });
    const { kubelet, objectCache, platformTasks } = world;
    const ofClock = barriersFor({
      clock,
      horizonMs,
      world,
      plane,
      gateway,
      faults,
      controllers: [...running.values()],
      recorder,
      fleet,
      waiting,
    });
    const barriers = acrossRestarts(
      ofClock,
      [...running.values()].flatMap(({ processes }) => processes),
    );
    const context: StepContext = {
      ...{ role: contract.role, clock, fleet, kubelet, objectCache, platformTasks, workloads: parts.workloads, plane },
      ...{ gateway, faults, controllers: running, recorder, barriers, recheck: waiting.recheck },
    };
    let started = false;
    return {
      context,
      /** Does nothing after the first time. */
      async startControllers() {
        if (started) return;
        started = true;
        // Wait until every starting pod is bound. A controller that started earlier would see pending pods and scale up.
        while (platformTasks.busy()) await sleep(clock, 5);
        releaseLaunches();
        for (const controller of running.values()) await controller.do('start');
      },
      /** Whether the controller under test has been seen to take a turn in the second half of the last horizon. */
      isLooping: () =>
        barriers.turnsProveLife || clock.now() - Number(running.get(contract.role)?.lastLoopAt) < horizonMs / 2,
    };
  }

  async function close() {
    closed = true;
    // The monitor's findings quote the true names, and are about to become the result.
    for (const violation of monitor.violations) violation.detail = eventScrubber.quotation(violation.detail);
    monitor.errors.splice(0, monitor.errors.length, ...monitor.errors.map(eventScrubber.quotation));
    waiting.halt(new Halt('interrupted', 'The run is over.'));
    await Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp()));
  }

  return { open, close, onError, recorder, monitor, waiting, log };
}
