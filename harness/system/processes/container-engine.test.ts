import { afterAll, afterEach, beforeAll, expect, it, vi } from 'vitest';
import { findEngine } from './container-engine.ts';
import { startMockEngine } from './testing/start-mock-engine.ts';

let engine;
const answers = [];
beforeAll(async () => {
  engine = await startMockEngine();
});
afterEach(() => vi.useRealTimers());
afterAll(async () => {
  // If a question were cut off unanswered, testcontainers would go on to try this machine's own engine.
  for (const answer of answers) answer();
  engine.beforeInfo = async () => {};
  await findEngine();
  engine.stop();
});

/** Starts to look for an engine that has been asked, and answers only when `answer` is called. */
async function askSlowEngine() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const asked = new Promise((resolve) => {
    engine.beforeInfo = () => new Promise((answer) => resolve(answer));
  });
  const found = findEngine().catch((error) => error);
  answers.push(await asked);
  return { found, answer: answers.at(-1) };
}

it('calls an engine that never answers slow or stuck, and not absent', async () => {
  const { found } = await askSlowEngine();
  await vi.advanceTimersByTimeAsync(60_000);
  expect((await found).message).toMatch(/^The container engine at DOCKER_HOST .* has not answered in 60 s/);
});

it('waits for a slow engine', async () => {
  const { found, answer } = await askSlowEngine();
  await vi.advanceTimersByTimeAsync(59_000);
  answer();
  expect((await found).info.containerRuntime.serverVersion).toBe('0.0.0-mock');
});
