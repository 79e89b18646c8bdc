/** What a request can be called, whatever the API. One request may have several names. */
export const REQUEST_NAMES = {
  read: 'Any request that changes nothing.',
  write: 'Any other.',
  'pool.read': 'Reads the size of a pool.',
  'pool.raise': 'Asks for more machines.',
  'pool.lower': 'Asks for fewer.',
  'pool.write': 'Any write to a pool, those two included.',
  'set.read': 'Reads machine sets.',
  'set.raise': 'Raises a set, or creates one.',
  'set.lower': 'Lowers a set.',
  'set.write': 'Any write to a set.',
  'machine.read': 'Reads machines.',
  'machine.create': 'Creates a machine.',
  'machine.mark': 'Names a machine as the one to go.',
  'machine.unmark': 'Takes that back.',
  'machine.delete': 'Deletes a machine.',
  'machine.write': 'Any write to a machine.',
  'node.read': 'Reads Nodes.',
  'node.write': 'Any write to a Node.',
  'pod.read': 'Reads pods.',
  'pod.evict': 'Evicts or deletes a pod.',
} as const;

export type RequestName = keyof typeof REQUEST_NAMES;
