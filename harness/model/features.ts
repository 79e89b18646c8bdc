/** What a contract can require, and a platform or controller declare. */
export const FEATURES = {
  'targeted-delete': 'Platform: an autoscaler can name the machine that a scale-down removes.',
  marks: 'Platform: naming a machine and lowering the pool are two writes.',
  'async-launch':
    'Platform: a pool can want more machines than exist, and lowering it lets the platform pick any victim.',
  'single-servers':
    'Platform: a pool is only a label on servers, which are created and deleted one by one. Its `desired` counts them, and none is ever replaced.',
  'scale-in-protection': 'Platform: machines can be protected from that choice.',
  'scale-from-zero':
    'Platform: an empty pool says what its Nodes would be like. An empty pool with pods or Node settings of its own implies this.',
  spot: 'Platform: a spot machine can be interrupted, and is then replaced. `spot` and `interrupt` imply this.',
  operations:
    'Platform: a delete is accepted as an operation, which ends later and can fail. `fail` and a stall of `operation` imply this.',
  'group-tags': 'Platform: a pool has tags, by which a controller can discover it. `tags` implies this.',
  'zone-rebalancing': 'Platform: a pool replaces machines by itself, to keep its `zones` equally full.',
  'suspended-processes':
    "Platform: a pool's own launching and terminating can be turned off. `suspended` implies this.",
  'termination-hooks':
    'Platform: a hook keeps a terminating machine running for a while. `terminationHook` implies this.',
  'lagging-reads': 'Platform: its API is eventually consistent. `lag: { behind }` implies this.',
  'rolling-update': 'Platform: pools have machine sets, and roll from one to the next.',
  'delete-policy':
    'Platform: a pool says whether its Oldest, Newest or a Random machine goes. Giving it one of the last two implies this.',
  'health-timeout': 'Platform: an unhealthy machine goes from Running through Unknown to Failed.',
  'gardener-objects': "Platform: its objects are Gardener's, so a `patch` can name their fields.",
  preservation: 'Controller: keeps failed machines for diagnosis, within a quota.',
  'preservation-proposal': 'Controller: the quota covers manual requests too, and does not apply during a rollout.',
  'machine-lifecycle':
    "Controller: sets a machine's phases and drains it, so the harness plays only the infrastructure.",
  'protected-pods':
    'Controller: a machine controller that does not evict a protected pod, and waits for it to end. Autoscalers need not declare it.',
  'leader-election':
    'Controller: its replicas elect a leader through a Lease. `argsIfReplicated` declares it, and `replicas` implies it.',
  'empty-only': 'Controller: removes only machines that are already empty, and so never drains one.',
  drain: 'Controller: drains a machine that has pods, in order to remove it. Implied unless it declares `empty-only`.',
} as const;

export type Feature = keyof typeof FEATURES;
export const FEATURE_NAMES = Object.keys(FEATURES) as [Feature, ...Feature[]];

/** A controller's declared features and those that they imply. One that declares nothing is taken to drain. */
export function withImpliedFeatures(declared: readonly Feature[]): Feature[] {
  const others = declared.filter((feature) => feature !== 'drain');
  return declared.includes('empty-only') ? others : [...others, 'drain'];
}
