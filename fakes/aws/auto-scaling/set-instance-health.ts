import { z } from 'zod';
import { action, irrelevantFlag, text } from '../action.ts';
import { Unmodelled } from '../refusal.ts';
import { managedInstance } from './group-named.ts';

export const setInstanceHealth = action(
  { InstanceId: text, HealthStatus: z.enum(['Healthy', 'Unhealthy']), ShouldRespectGracePeriod: irrelevantFlag },
  ({ InstanceId, HealthStatus }, { cloud }) => {
    const { id, state, setAside } = managedInstance(cloud, InstanceId);
    if (setAside) throw new Unmodelled('an instance in Standby');
    if (state !== 'terminating') cloud.setHealth(id, HealthStatus === 'Healthy');
  },
);
