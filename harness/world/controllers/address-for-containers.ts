import { BlockList, createServer, isIPv4 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { UsageError } from '../../model/usage-error.ts';
import { findEngine, isOnThisMachine } from '../../system/processes/container-engine.ts';
import type { Launcher } from './launcher.ts';

/** The least exposed address of this machine that a container on the engine's default network can reach. */
export async function addressForContainers(chosen: string | undefined): Promise<Launcher['address']> {
  const own = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .flatMap(({ family, address, internal }) => (family === 'IPv4' && !internal ? [address] : []));
  const choices = `one of this machine's that containers can reach (it has: ${own.join(', ') || 'none'})`;
  if (chosen !== undefined) {
    if (!/^(0|127)\./.test(chosen) && (await canListenOn(chosen))) return { bind: chosen, host: chosen };
    throw new UsageError(`--gateway-address: cannot use ${chosen}. Give ${choices}.`);
  }
  const engine = await findEngine();
  const bridge = await engine.container.dockerode
    .getNetwork('bridge')
    .inspect()
    .catch(() => undefined);
  const [network = '', prefix] = bridge?.IPAM?.Config?.[0]?.Subnet?.split('/') ?? [];
  // Node.js does not list an interface without a carrier, and a bridge has none until a container joins it. So the
  // bridge's address is taken from the engine.
  const gateway = bridge?.IPAM?.Config?.[0]?.Gateway ?? network.replace(/\d+$/, (last) => `${Number(last) + 1}`);
  const subnet = new BlockList();
  if (isIPv4(network)) subnet.addSubnet(network, Number(prefix));
  // The harness may itself be in a container on that network.
  const near = own.find((address) => subnet.check(address)) ?? ((await canListenOn(gateway)) ? gateway : undefined);
  if (near && (isOnThisMachine(engine) || near !== gateway)) return { bind: near, host: near };
  // An engine in a virtual machine on a desktop forwards this name to the host's loopback.
  const onDesktop = process.platform !== 'linux' || /Docker Desktop/.test(engine.info.containerRuntime.operatingSystem);
  if (onDesktop && isOnThisMachine(engine)) return { bind: '127.0.0.1', host: 'host.docker.internal' };
  throw new UsageError(`--image: the engine's network is not on this machine. Give --gateway-address ${choices}.`);
}

function canListenOn(address: string): Promise<boolean> {
  if (!isIPv4(address)) return Promise.resolve(false);
  return new Promise((resolve) => {
    const server = createServer().on('error', () => resolve(false));
    server.listen(0, address, () => server.close(() => resolve(true)));
  });
}
