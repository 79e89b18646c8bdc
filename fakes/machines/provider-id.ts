export const providerIdOf = (machine: string) => `scalesafe:///${machine}`;
