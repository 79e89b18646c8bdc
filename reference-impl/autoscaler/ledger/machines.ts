import { annotated, type Collection, type CustomObject } from '../kubernetes.ts';

/** This annotation tells the autoscaler's own marks from an operator's, which it must not withdraw. */
const MARKED_BY = 'scalesafe.dev/marked-by';

export interface MachineObject extends CustomObject {
  spec?: { providerID?: string };
  status?: { nodeRef?: object };
}

export interface Machines {
  list(pool: string): Promise<MachineObject[]>;
  read(name: string): Promise<MachineObject | undefined>;
  /** Always a guarded write, even if the mark is there: its success proves that `machine` was not a stale read. */
  mark(machine: MachineObject): Promise<void>;
  unmark(machine: MachineObject): Promise<void>;
  delete(machine: MachineObject): Promise<void>;
}

/** The annotation that puts a machine first in line when its set shrinks. */
export interface Mark {
  key: string;
  value: string;
  /** Whether a machine with this value is first in line already. */
  isSet(value: string | undefined): boolean;
}

export const DELETE_MACHINE: Mark = {
  key: 'cluster.x-k8s.io/delete-machine',
  value: 'yes',
  isSet: (value) => value !== undefined,
};

export function hasOurMark(machine: MachineObject): boolean {
  return machine.metadata.annotations?.[MARKED_BY] !== undefined;
}

export function createMachines(
  collection: () => Promise<Collection<MachineObject>>,
  selectorOf: (pool: string) => string,
  { key, value, isSet }: Mark,
): Machines {
  return {
    list: async (pool) => (await collection()).list(selectorOf(pool)),
    read: async (name) => (await collection()).read(name),
    async mark(machine) {
      const changes = isSet(machine.metadata.annotations?.[key]) ? {} : { [key]: value, [MARKED_BY]: 'autoscaler' };
      await (await collection()).replace(annotated(machine, changes));
    },
    unmark: async (machine) =>
      (await collection()).replace(annotated(machine, { [key]: undefined, [MARKED_BY]: undefined })),
    delete: async (machine) => (await collection()).delete(machine),
  };
}
