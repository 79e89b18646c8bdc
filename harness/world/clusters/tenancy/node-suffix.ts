import { randomBytes } from 'node:crypto';

/**
 * Matches the name of any run's Node, in JavaScript and in CEL. A name still tells whose a Node is where its labels
 * cannot be seen: in a pod's affinity, or in an Event that comes after the Node has gone.
 */
export const RUN_NODE_PATTERN = '-ss[0-9a-f]{6}$';

/** The suffix is not drawn from the run's seed, because runs with the same seed share a server. */
export const newNodeSuffix = () => `-ss${randomBytes(3).toString('hex')}`;
