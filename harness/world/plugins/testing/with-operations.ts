import { HttpResponse, http } from 'msw';

/** Lays operations over the example's API: a delete replies with one, which is polled. `flaws` replaces a part. */
export function withOperations(api, { cloud }, flaws = {}) {
  const {
    remove = (id) => cloud.operate('delete', () => cloud.terminate(id, { decrement: true })),
    stateOf = (operation) => operation.state,
    poll = 'operation.read',
  } = flaws;
  return {
    handlers: [
      http.delete('*/nodes/:node', ({ params }) => HttpResponse.json({ id: remove(params.node).id }, { status: 202 })),
      http.get('*/operations/:id', ({ params }) => HttpResponse.json({ state: stateOf(cloud.operation(params.id)) })),
      ...api.handlers,
    ],
    name: (call) => (call.url.pathname.startsWith('/operations') ? { names: [poll] } : api.name(call)),
    client: (send) => ({
      ...api.client(send),
      async operation(reply) {
        const { id } = await reply.clone().json();
        return (await (await send(`/operations/${id}`)).json()).state;
      },
    }),
  };
}
