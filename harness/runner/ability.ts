import type { ControlPlane } from '../world/platforms/platform.ts';

type Optional = { [K in keyof ControlPlane]-?: undefined extends ControlPlane[K] ? K : never }[keyof ControlPlane];

/** One of the platform's optional abilities, which a contract that uses it should guard with `requires`. */
export function ability<K extends Optional>(plane: ControlPlane, name: K): NonNullable<ControlPlane[K]> {
  const found = plane[name];
  if (found) return found;
  throw new Error(
    `this platform cannot do "${name}". Add the feature that the step needs to the contract's \`requires\``,
  );
}
