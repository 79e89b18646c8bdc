import type { ClaimObject } from '../../provisioner/objects.ts';
import { soundParts } from '../../provisioner/sound-parts.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const stuckOnVanishedClaim = provisionerDefect({
  name: 'stuck-on-vanished-claim',
  summary: 'Notes a new claim when its create is answered, and then waits to see it, even if it has already gone.',
  report: 'https://github.com/kubernetes-sigs/karpenter/issues/3176',
  swap() {
    const awaited = new Set<string | undefined>();
    return {
      intercept: (fetch) => async (request) => {
        if (request.method !== 'POST' || !request.url.endsWith('/nodeclaims')) return fetch(request);
        // The connection stays open when the loop gives up on it, so the answer can come at any later time.
        const response = await fetch({ ...request, connection: undefined });
        const text = await response.text();
        if (response.ok) awaited.add((JSON.parse(text) as ClaimObject).metadata.uid);
        return new Response(text, { status: response.status });
      },
      async takeSnapshot(context) {
        const snapshot = await soundParts.takeSnapshot(context);
        for (const { claim } of snapshot.machines) awaited.delete(claim.uid);
        if (awaited.size > 0) throw new Error('a new claim has not been seen yet');
        return snapshot;
      },
    };
  },
});
