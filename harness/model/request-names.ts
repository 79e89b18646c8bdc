/** The names by which contracts match requests, on any API. One request may have several names. */
export const REQUEST_NAMES = {
  read: 'Any request that changes nothing.',
  write: 'Any request that is not a read.',
  'pool.read': 'Reads the size of a pool.',
  'pool.raise': 'Asks for more machines.',
  'pool.lower': 'Asks for fewer machines.',
  'pool.write': 'Any write to a pool, including one that raises or lowers it.',
  'set.read': 'Reads machine sets.',
  'set.raise': 'Raises a set, or creates one.',
  'set.lower': 'Lowers a set.',
  'set.write': 'Any write to a set.',
  'machine.read': 'Reads machines.',
  'machine.create': 'Creates a machine.',
  'machine.mark': 'Names a machine as the one to go.',
  'machine.unmark': 'Removes the mark that names a machine as the one to go.',
  'machine.delete': 'Deletes a machine.',
  'machine.write': 'Any write to a machine.',
  'node.read': 'Reads Nodes.',
  'node.cordon': 'Closes a Node to new pods: cordons it, or adds a NoSchedule or NoExecute taint.',
  'node.write': 'Any write to a Node.',
  'pod.read': 'Reads pods.',
  'pod.evict': 'Evicts or deletes a pod.',
  'pod.eviction': 'Evicts a pod through the eviction API, which a disruption budget can refuse.',
  'pod.delete': 'Deletes a pod outright, which no disruption budget refuses.',
} as const;

export type RequestName = keyof typeof REQUEST_NAMES;
