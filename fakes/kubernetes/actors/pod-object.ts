import { timestamp } from '../../time/clock.ts';
import { LOAD_LABEL, type Load, type Pod, SERVES_LABEL, type Toleration, withConditions } from './objects.ts';
import type { Quantity } from './quantities.ts';
import { NOT_READY, tolerationFor, UNREACHABLE, UNSCHEDULABLE } from './taints.ts';

export interface PodRequest {
  load: Load;
  /** The machine on which the pod starts. Without one, the pod is pending until the scheduler binds it. */
  machine?: string;
  /** The value of `SERVES_LABEL` that the pod's Node must have. */
  needs?: string;
  app?: string;
  requests?: { cpu?: Quantity; memory?: Quantity };
  graceSeconds?: number;
  stopsAfterMs?: number;
  readyAfterMs?: number;
  tolerations?: Toleration[];
}

export const APP_LABEL = 'app';

// No image is ever run, so a pod's annotations tell the kubelet how its process would behave.
const STOPS_AFTER = 'scalesafe.dev/stops-after-ms';
const READY_AFTER = 'scalesafe.dev/ready-after-ms';
export const REPLACES = 'scalesafe.dev/replaces';

/** Long enough that a controller which does not wait for an evicted pod is caught every time, and not by chance. */
const DEFAULT_STOP_MS = 1000;
export const DEFAULT_GRACE_SECONDS = 30;

export const stopsAfterMs = (pod: Pod) => Number(pod.metadata.annotations?.[STOPS_AFTER]) || 0;
export const readyAfterMs = (pod: Pod) => Number(pod.metadata.annotations?.[READY_AFTER]) || 0;

/** cluster-autoscaler spares a pod that has no owner. Karpenter evicts it, unless it has this. */
const DO_NOT_DISRUPT = { 'karpenter.sh/do-not-disrupt': 'true' };

/** How cluster-autoscaler, Karpenter and Cluster API are each told to leave a pod alone. */
const PROTECTION = {
  annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false', ...DO_NOT_DISRUPT },
  labels: { 'cluster.x-k8s.io/drain': 'wait-completed' },
};

/** What the DefaultTolerationSeconds admission plugin gives a pod. */
const UNREADY_SECONDS = 300;

export const selectorOf = ({ load, app }: PodRequest) => ({ [LOAD_LABEL]: load, ...(app && { [APP_LABEL]: app }) });

export function tolerationsOf({ load, tolerations = [] }: PodRequest): Toleration[] {
  const unready = [NOT_READY, UNREACHABLE]
    .map((key) => ({ key, operator: 'Exists', effect: 'NoExecute' }))
    .filter((taint) => !tolerationFor(taint, tolerations));
  if (load !== 'daemon')
    return [...tolerations, ...unready.map((one) => ({ ...one, tolerationSeconds: UNREADY_SECONDS }))];
  return [...tolerations, ...unready, { key: UNSCHEDULABLE, operator: 'Exists', effect: 'NoSchedule' }];
}

/** The pod as its owner's template has it: without a name or a Node. */
export function podTemplateOf(request: PodRequest) {
  const { load, needs, graceSeconds, stopsAfterMs, readyAfterMs } = request;
  const protection = load === 'protected' ? PROTECTION : undefined;
  const { cpu = '100m', memory } = request.requests ?? {};
  const requests = { cpu: `${cpu}`, ...(memory !== undefined && { memory: `${memory}` }) };
  return {
    metadata: {
      labels: { ...selectorOf(request), ...protection?.labels },
      annotations: {
        [STOPS_AFTER]: `${stopsAfterMs ?? (graceSeconds === undefined ? DEFAULT_STOP_MS : graceSeconds * 1000)}`,
        ...(readyAfterMs && { [READY_AFTER]: `${readyAfterMs}` }),
        ...(load === 'pinned' && DO_NOT_DISRUPT),
        ...protection?.annotations,
      },
    },
    spec: {
      schedulerName: 'scalesafe',
      automountServiceAccountToken: false,
      terminationGracePeriodSeconds: graceSeconds ?? DEFAULT_GRACE_SECONDS,
      tolerations: tolerationsOf(request),
      ...(needs && { nodeSelector: { [SERVES_LABEL]: needs } }),
      containers: [{ name: 'main', image: 'scalesafe.invalid/never-pulled', resources: { requests } }],
    },
  };
}

/** The status that a kubelet reports for a pod whose containers run. */
export function runningStatus(pod: Pod, ready: boolean, now: number) {
  const status = ready ? 'True' : 'False';
  const conditions = [
    { type: 'PodScheduled', status: 'True' },
    { type: 'Initialized', status: 'True' },
    { type: 'ContainersReady', status },
    { type: 'Ready', status },
  ];
  const startedAt = pod.status?.startTime ?? timestamp(now);
  return {
    phase: 'Running',
    startTime: startedAt,
    conditions: withConditions(pod, conditions, timestamp(now)),
    containerStatuses: pod.spec.containers.map(({ name, image }) => ({
      name,
      image,
      imageID: '',
      ready,
      started: true,
      restartCount: 0,
      state: { running: { startedAt } },
    })),
  };
}
