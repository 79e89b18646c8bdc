import type { Clock } from '../../fakes/time/clock.ts';
import type { Event, Happening, Party, Role } from '../model/event.ts';
import { changesFleet } from '../model/event.ts';

type Author = Pick<Event, 'actor' | 'role' | 'replica' | 'cause'>;

export const authorOf = ({ role, replica }: { role: Role; replica?: number }): Author => ({
  actor: 'controller',
  role,
  ...(replica && { replica }),
});

/**
 * Writes the journal of a run. Only one party may change the world at a time, inside a *write section*, which works
 * like a lock. Every change that is observed during a section is recorded as that party's doing. This is how each
 * event gets its author and its cause.
 */
export interface Recorder {
  readonly events: Event[];
  /** How many of the events have changed the fleet. */
  changes(): number;
  /** Records a change that the present write section has made. */
  observe(happening: Happening): void;
  /** Records something that belongs to no write section, such as a read or a note. */
  record(happening: Happening, author?: Author): Event;
  /** Who holds the present write section. */
  party(): Party;
  /**
   * Returns a function that gives the `seq` of the request or step behind the present section. Call it only after the
   * section has ended, because a request gets its `seq` last.
   */
  cause(): () => number | undefined;
  writeSection<T>(author: Author, work: () => Promise<T>): Promise<T>;
  /**
   * The write section of a controller's request. The request's status is known only after its effects, but a reader
   * expects the request first, so the effects are kept back until it has been recorded.
   */
  request<T>(role: Role, work: () => Promise<[T, Happening]>, replica?: number): Promise<T>;
}

export interface RecorderOptions {
  clock: Clock;
  /** Gives the form in which an event may be stored and shown. No event enters the journal in any other way. */
  scrub?(event: Event): Event;
  /** Called with each event as it happened, which may hold secrets, and as it was recorded. */
  onEvent(event: Event, recorded: Event): void;
  /** Does the follow-up work that the section's changes have asked for. It runs as the last part of the section. */
  flush(): Promise<void>;
  onSectionEnd(): void;
}

export function createRecorder({ clock, scrub, onEvent, flush, onSectionEnd }: RecorderOptions): Recorder {
  const start = clock.now();
  const events: Event[] = [];
  let changes = 0;
  let current: Author = { actor: 'scenario' };
  let withheld: Happening[] | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function record(happening: Happening, author: Author = { actor: 'scenario' }): Event {
    const event = { seq: events.length + 1, time: clock.now() - start, ...author, ...happening };
    // Work that was under way may still report after the end.
    if (events.at(-1)?.type === 'run.ended') return event;
    const recorded = scrub?.(event) ?? event;
    events.push(recorded);
    if (changesFleet(event)) changes++;
    onEvent(event, recorded);
    return recorded;
  }

  function exclusively<T>(author: Author, work: () => Promise<T>): Promise<T> {
    const result = queue.then(() => {
      current = author;
      return work();
    });
    queue = result.then(onSectionEnd, onSectionEnd);
    return result;
  }

  return {
    events,
    changes: () => changes,
    record,
    observe: (happening) => void (withheld ? withheld.push(happening) : record(happening, current)),
    party: () => current.role ?? (current.actor as Party),
    cause() {
      const author = current;
      return () => author.cause;
    },
    writeSection: (author, work) =>
      exclusively(author, async () => {
        const result = await work();
        await flush();
        return result;
      }),
    request(role, work, replica) {
      const author = authorOf({ role, replica });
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
