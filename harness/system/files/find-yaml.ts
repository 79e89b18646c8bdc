import { walkFolder } from './walk-folder.ts';

export const isYamlName = (path: string): boolean => /\.ya?ml$/i.test(path);

/** The YAML files in and below a folder, in a fixed order. Hidden ones and installed packages are passed over. */
export const findYaml = (folder: string): string[] => walkFolder(folder).visible.filter(isYamlName);
