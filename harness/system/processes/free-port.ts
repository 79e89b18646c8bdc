import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

const REMEMBERED = 256;
const recent: number[] = [];

/** A loopback port that is free now, and that no recent call returned. Another program may still take it first. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  if (recent.includes(port)) return freePort();
  if (recent.push(port) > REMEMBERED) recent.shift();
  return port;
}
