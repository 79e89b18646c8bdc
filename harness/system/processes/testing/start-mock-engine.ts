import { once } from 'node:events';
import { createServer } from 'node:http';
import { posix } from 'node:path';
import { extract, pack } from 'tar-stream';
import { vi } from 'vitest';

/**
 * The part of Docker's API that scalesafe uses, on loopback and named by DOCKER_HOST. An image is its `Config` and its
 * `files`: by path, either `{ content, mode }` or `{ link }`. `run(container)` stands in for the program of a container
 * that is started, and may return `{ port, stop }`. testcontainers finds its engine once, so a test file has one.
 */
export async function startMockEngine() {
  const engine = { images: {}, containers: new Map(), run: async (_container) => ({}), beforeInfo: async () => {} };
  let made = 0;

  async function serve(request, response) {
    const url = new URL(request.url, 'http://engine');
    const [, kind, ...rest] = url.pathname.split('/');
    const json = (body, status = 200) => response.writeHead(status).end(JSON.stringify(body));
    const body = Buffer.concat(await request.toArray());
    if (kind === 'info') return engine.beforeInfo().then(() => json({ ServerVersion: '0.0.0-mock' }));
    if (kind === 'images') {
      const image = engine.images[decodeURIComponent(rest.slice(0, -1).join('/'))];
      return image ? json({ Config: image.Config ?? {} }) : json({ message: 'No such image' }, 404);
    }
    const [id, action = request.method] = rest;
    if (id === 'json') return json([]);
    if (id === 'create') {
      const container = {
        id: url.searchParams.get('name') || `c${++made}`,
        config: JSON.parse(body.toString()),
        copied: {},
        log: '',
      };
      container.exited = new Promise((exit) => Object.assign(container, { exit }));
      engine.containers.set(container.id, container);
      return json({ Id: container.id }, 201);
    }
    const container = engine.containers.get(id);
    if (!container) return json({ message: 'No such container' }, 404);
    if (action === 'json') return json(inspect(container));
    if (action === 'wait') return json({ StatusCode: await container.exited });
    if (action === 'logs') {
      response.flushHeaders();
      return container.exited.then(() => response.end(frame(container.log)));
    }
    if (action === 'archive' && request.method === 'PUT') {
      if (engine.images[container.config.Image].readOnly) return json({ message: 'read-only file system' }, 500);
      await unpack(body, container.copied);
      return response.end();
    }
    if (action === 'archive') {
      const path = url.searchParams.get('path');
      const file = engine.images[container.config.Image].files[path];
      return file ? archive(path, file).pipe(response) : json({ message: 'Could not find the file' }, 404);
    }
    if (action === 'start') Object.assign(container, await engine.run(container));
    if (action === 'DELETE') {
      engine.containers.delete(id);
      await container.stop?.();
      container.exit(137);
    }
    response.writeHead(204).end();
  }

  const server = createServer(serve).listen(0, '127.0.0.1');
  await once(server, 'listening');
  vi.stubEnv('DOCKER_HOST', `tcp://127.0.0.1:${server.address().port}`);
  // The user's own settings could name another engine, or credentials for a registry.
  for (const name of ['HOME', 'DOCKER_CONFIG']) vi.stubEnv(name, '/nonexistent');
  for (const name of ['DOCKER_TLS_VERIFY', 'DOCKER_CERT_PATH']) vi.stubEnv(name, undefined);
  return Object.assign(engine, { stop: () => server.close() });
}

function inspect({ config, port }) {
  const mapped = [{ HostIp: '127.0.0.1', HostPort: `${port}` }];
  const Ports = Object.fromEntries(Object.keys(config.ExposedPorts ?? {}).map((exposed) => [exposed, mapped]));
  return {
    Name: 'mock',
    Config: config,
    HostConfig: config.HostConfig,
    State: { Status: 'running', Running: true },
    NetworkSettings: { Ports, Networks: {} },
  };
}

/** Docker puts before each piece of output the number of its stream and its length. */
function frame(text) {
  const header = Buffer.alloc(8, Buffer.of(2, 0, 0, 0, 0, 0, 0, 0));
  header.writeUInt32BE(Buffer.byteLength(text), 4);
  return Buffer.concat([header, Buffer.from(text)]);
}

function archive(path, { link, content = '', mode = 0o755, type = link ? 'symlink' : 'file' }) {
  const tar = pack();
  tar.entry({ name: posix.basename(path), type, linkname: link, mode }, content);
  tar.finalize();
  return tar;
}

async function unpack(bytes, files) {
  const tar = extract();
  tar.end(bytes);
  for await (const entry of tar) {
    let text = '';
    for await (const chunk of entry) text += chunk;
    files[posix.join('/', entry.header.name)] = text;
  }
}
