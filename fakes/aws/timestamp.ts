/** Keeps the milliseconds, because cluster-autoscaler ignores a failed launch that seems older than its own write. */
export const timestamp = (time: number) => new Date(time).toISOString();
