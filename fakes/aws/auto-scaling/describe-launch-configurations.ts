import { action, integer, list, text } from '../action.ts';

/** Every group uses a launch template, so the account has no launch configuration. */
export const describeLaunchConfigurations = action(
  { LaunchConfigurationNames: list(text, 50), MaxRecords: integer(1, 100).optional() },
  () => ({ LaunchConfigurations: {} }),
);
