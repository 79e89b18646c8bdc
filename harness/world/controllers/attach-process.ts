import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { freePort } from '../../system/processes/free-port.ts';
import type { Handler } from '../gateway/call.ts';
import { listen } from '../gateway/listen.ts';
import type { AdoptedProcess } from '../time/run-clock.ts';
import { confine } from './confine.ts';
import type { Attached, Link } from './controller.ts';
import type { Launched, Launcher } from './launcher.ts';
import { withOwnHostname } from './own-hostname.ts';
import { processLauncher } from './process-launcher.ts';
import { fill, fillArgument, referenceIn } from './template.ts';

/** A program, as a Controller file describes it. Every text but a secret may use `${VARIABLES}`. */
export interface Program {
  command: readonly string[];
  /** The command to use on aged time, if that differs, and the arguments in it that shorten waits. */
  aged?: { command: readonly string[]; shortened: readonly string[] };
  /** The arguments that turn its leader election on. They come last, so that they override any that turn it off. */
  ifReplicated?: readonly string[];
  env: Readonly<Record<string, string>>;
  /** The variables of `env` that are secrets, and whether each value is written in the Controller file. */
  secrets?: readonly { name: string; value: string; inFile: boolean }[];
  /** Files to write into the program's scratch `HOME`, as contents by file name. */
  files: Readonly<Record<string, string>>;
  /** The folder in the scratch `HOME` into which a throw-away certificate is written. */
  certificate?: string;
  /** By how much fast-forward may let its timers fire late. */
  timerSlackMs?: number;
}

/** Serves the run's APIs over HTTP for a program, which inherits nothing of the user's environment but `PATH`. */
export async function attachProcess(
  program: Program,
  link: Link,
  launcher: Launcher = processLauncher,
): Promise<Attached> {
  const exposure = launcher.address && { ...launcher.address, token: randomBytes(16).toString('hex') };
  if (exposure) link.addSecret(exposure.token);
  const cleanUps: (() => Promise<void>)[] = [];
  let running: Promise<Launched> | undefined;
  let adopted: AdoptedProcess | undefined;
  const { clock } = link;
  const aged = clock.mode === 'aged' ? program.aged : undefined;

  async function kill() {
    const victim = running;
    running = undefined;
    await victim?.then(
      (child) => child.kill(),
      () => {},
    );
    forget();
  }

  function forget() {
    running = undefined;
    adopted?.release();
    adopted = undefined;
  }

  async function dispose() {
    await kill();
    await Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp()));
  }

  async function own<T extends { close(): Promise<void> }>(opening: Promise<T>): Promise<T> {
    const opened = await opening;
    cleanUps.push(opened.close);
    return opened;
  }

  function noting(handler: Handler): Handler {
    return (request) => {
      adopted?.noteRequest();
      return handler(request);
    };
  }

  const serve = (handler: Handler) => own(listen(noting(handler), 0, exposure, clock.noteTraffic));

  try {
    const home = await own(launcher.open());
    const cluster = await serve(link.replica ? withOwnHostname(link.cluster, link.replica) : link.cluster);
    const platform = link.platform && (await serve(link.platform));
    const proxy = await own(confine({ ...link, platform: link.platform && noting(link.platform) }, home, exposure));
    const base: Record<string, string> = {
      ...home.env,
      HOME: home.path,
      KUBECONFIG: join(home.path, 'kubeconfig'),
      ...link.variables(platform?.url ?? ''),
      ...proxy.trustVariables,
    };
    const variables = { ...base, ...(await freePorts()) };
    const { secrets = [] } = program;
    const verbatim = secrets.map(({ value }) => value).filter((value) => !referenceIn(value));
    const files = { kubeconfig: kubeconfig(cluster.url, base.SCALESAFE_NAMESPACE), ...program.files };
    for (const [name, text] of Object.entries(files)) {
      await home.write(name, fill(text, variables, verbatim));
    }
    if (program.certificate) await writeCertificate(home.write, program.certificate);
    const env = { ...base, ...proxy.proxyVariables };
    for (const [name, text] of Object.entries(program.env)) {
      const secret = secrets.find((one) => one.name === name);
      // `TOKEN: ${RANCHER_TOKEN}` in a Controller file is no secret's value: it says where the value comes from.
      const source = secret?.inFile ? referenceIn(text) : undefined;
      const isTemplate = !secret || (source !== undefined && Object.hasOwn(variables, source));
      env[name] = isTemplate ? fill(text, variables, verbatim) : text;
      if (secret && isTemplate) link.addSecret(env[name]);
    }
    const election = (link.replica && program.ifReplicated) || [];
    const command = [...(aged ?? program).command, ...election].flatMap((argument) =>
      fillArgument(argument, variables, link.pools, verbatim),
    );
    if (aged) link.note(`Time is aged, so the controller's waits were shortened: ${aged.shortened.join(' ')}`);

    return {
      cluster: { server: cluster.url },
      async start() {
        const starting = home.launch(command, env, link.log);
        running = starting;
        const { pid, exited } = await starting;
        if (pid !== undefined && running === starting) adopted = clock.adopt(pid, program.timerSlackMs);
        void exited.then((how) => {
          if (running !== starting) return;
          forget();
          link.onExit(how);
        });
      },
      kill,
      async pause() {
        await (await running)?.pause();
        adopted?.setPaused(true);
      },
      async resume() {
        await (await running)?.resume();
        adopted?.setPaused(false);
      },
      dispose,
    };
  } catch (error) {
    await dispose();
    throw error;
  }
}

async function writeCertificate(write: (name: string, text: string) => Promise<void>, folder: string) {
  const { files } = await (await import('../clusters/server/credentials.ts')).createCredentials();
  for (const name of ['tls.crt', 'tls.key']) await write(`${folder}/${name}`, `${files[name]}`);
}

async function freePorts(): Promise<Record<string, string>> {
  return { PORT: `${await freePort()}`, PORT_2: `${await freePort()}`, PORT_3: `${await freePort()}` };
}

export function kubeconfig(server: string, namespace: string | undefined): string {
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'scalesafe',
    // Plain HTTP, which @kubernetes/client-node accepts only with this flag.
    clusters: [{ name: 'scalesafe', cluster: { server, 'insecure-skip-tls-verify': true } }],
    users: [{ name: 'scalesafe', user: {} }],
    contexts: [{ name: 'scalesafe', context: { cluster: 'scalesafe', user: 'scalesafe', namespace } }],
  });
}
