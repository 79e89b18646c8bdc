import type { Clock } from '../../fakes/time/clock.ts';
import type { Event, Happening, Party, Role } from '../model/event.ts';

type Author = Pick<Event, 'actor' | 'role' | 'cause'>;

/**
 * Writes the journal of a run. The world is changed by one party at a time, in a *turn*, and all that is observed
 * during a turn is that party's doing. This is how every effect gets its author and its cause.
 */
export interface Timeline {
  readonly events: Event[];
  /** Records an effect of the present turn. */
  observe(happening: Happening): void;
  /** Records something that is no part of any turn. */
  record(happening: Happening, author?: Author): Event;
  party(): Party;
  /** The cause of the present turn. It is read when the returned function is called. */
  cause(): () => number | undefined;
  turn<T>(author: Author, work: () => Promise<T>): Promise<T>;
  /** A controller's turn. The request is recorded before its effects, though its outcome is known only after them. */
  request<T>(role: Role, work: () => Promise<[T, Happening]>): Promise<T>;
}

interface TimelineOptions {
  clock: Clock;
  onEvent(event: Event): void;
  /** Completes a turn, as its last part. */
  flush(): Promise<void>;
  onTurnEnd(): void;
}

export function createTimeline({ clock, onEvent, flush, onTurnEnd }: TimelineOptions): Timeline {
  const start = clock.now();
  const events: Event[] = [];
  let current: Author = { actor: 'scenario' };
  let withheld: Happening[] | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function record(happening: Happening, author: Author = { actor: 'scenario' }): Event {
    const event = { seq: events.length + 1, time: clock.now() - start, ...author, ...happening };
    // Work that was under way may still report after the end.
    if (events.at(-1)?.type === 'run.ended') return event;
    events.push(event);
    onEvent(event);
    return event;
  }

  function exclusively<T>(author: Author, work: () => Promise<T>): Promise<T> {
    const result = queue.then(() => {
      current = author;
      return work();
    });
    queue = result.then(onTurnEnd, onTurnEnd);
    return result;
  }

  return {
    events,
    record,
    observe: (happening) => void (withheld ? withheld.push(happening) : record(happening, current)),
    party: () => current.role ?? (current.actor as Party),
    cause() {
      const author = current;
      return () => author.cause;
    },
    turn: (author, work) =>
      exclusively(author, async () => {
        const result = await work();
        await flush();
        return result;
      }),
    request(role, work) {
      const author: Author = { actor: 'controller', role };
      return exclusively(author, async () => {
        const effects: Happening[] = [];
        withheld = effects;
        try {
          const [result, request] = await work();
          await flush();
          author.cause = record(request, author).seq;
          return result;
        } finally {
          withheld = undefined;
          for (const effect of effects) record(effect, author);
        }
      });
    },
  };
}
