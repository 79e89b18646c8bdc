import { awsProvider } from '../../autoscaler/aws/aws-provider.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';

interface Page {
  AutoScalingInstances?: { member?: { InstanceId: string }[] };
}

export const firstPageOnly = autoscalerDefect({
  name: 'first-page-only',
  summary: 'Lists the instances without following the token for the next page, so it never sees the rest.',
  platforms: ['aws'],
  report: 'https://github.com/kubernetes/autoscaler/issues/4655',
  swap: () => ({
    awsProvider(api, context) {
      const sound = awsProvider(api, context);
      return {
        ...sound,
        async readPools(nodes) {
          const { AutoScalingInstances } = await api.call<Page>('DescribeAutoScalingInstances', {});
          const listed = new Set(AutoScalingInstances?.member?.map(({ InstanceId }) => InstanceId));
          const pools = await sound.readPools(nodes);
          return pools.map((pool) => ({ ...pool, machines: pool.machines.filter(({ id }) => listed.has(id)) }));
        },
      };
    },
  }),
});
