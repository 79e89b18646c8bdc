/**
 * Wraps a pure function of a text, which a run calls with the same few texts again and again. Callers share the
 * results, and must not change them. Beyond `most` texts, all are forgotten.
 */
export function remembering<T>(compute: (text: string) => T, most = 1000): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined) return known;
    if (results.size >= most) results.clear();
    const result = compute(text);
    results.set(text, result);
    return result;
  };
}
