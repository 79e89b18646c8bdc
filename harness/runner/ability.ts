import type { ControlPlane } from '../world/platforms/platform.ts';

type Optional = { [K in keyof ControlPlane]-?: undefined extends ControlPlane[K] ? K : never }[keyof ControlPlane];

/** One of the platform's optional methods. A contract that needs a missing one is `unsupported`, and never gets here. */
export function ability<K extends Optional>(plane: ControlPlane, name: K): NonNullable<ControlPlane[K]> {
  const found = plane[name];
  if (found) return found;
  throw new Error(`this platform cannot do "${name}", though it does not say that it lacks it`);
}
