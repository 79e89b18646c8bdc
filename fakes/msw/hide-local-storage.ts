const descriptor = Object.getOwnPropertyDescriptor(globalThis, 'localStorage');
const isLazy = descriptor?.get !== undefined && descriptor.configurable === true;

if (isLazy) Object.defineProperty(globalThis, 'localStorage', { value: undefined, configurable: true });

export function restoreLocalStorage(): void {
  if (isLazy) Object.defineProperty(globalThis, 'localStorage', descriptor);
}
