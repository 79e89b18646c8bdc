/** Passes streamed replies on piece by piece, so that they can be delayed, and all ended at once. */
interface Relay {
  /** Before each piece is passed on, `obstacles` is called, and the piece waits for every promise that it returns. */
  pass(response: Response, obstacles: () => Promise<void>[]): Response;
  /** Whether any piece is waiting. */
  behind(): boolean;
  close(): void;
}

export function createRelay(): Relay {
  const sources = new Set<ReadableStreamDefaultReader<Uint8Array>>();
  let waiting = 0;

  function end(source: ReadableStreamDefaultReader<Uint8Array>) {
    sources.delete(source);
    source.cancel().catch(() => {});
  }

  return {
    pass(response, obstacles) {
      if (!response.body) return response;
      const source: ReadableStreamDefaultReader<Uint8Array> = response.body.getReader();
      sources.add(source);
      const body = new ReadableStream<Uint8Array>(
        {
          async pull(sink) {
            const { done, value } = await source.read();
            if (done) {
              sources.delete(source);
              return sink.close();
            }
            const delays = obstacles();
            if (delays.length > 0) {
              waiting++;
              await Promise.all(delays);
              waiting--;
            }
            sink.enqueue(value);
          },
          cancel: () => end(source),
        },
        { highWaterMark: 0 },
      );
      return new Response(body, response);
    },
    behind: () => waiting > 0,
    close: () => [...sources].forEach(end),
  };
}
