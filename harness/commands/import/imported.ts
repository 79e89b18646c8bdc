/** What one part of an import made of the user's records. */
export interface Imported {
  /** The text of each file to write, by its name in the output folder. */
  files: Record<string, string>;
  /** What to tell the user, a line each: what was found, what was replaced, and what the records cannot show. */
  notes: string[];
}
