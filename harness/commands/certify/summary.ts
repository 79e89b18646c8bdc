import type { ConformanceReport, Part } from './report.ts';

/** Formats a conformance report's summary for the terminal. */
export function formatSummary({ profiles }: ConformanceReport): string {
  const told = (title: string, { result, statistics, reasons }: Part) => {
    const counts = Object.entries(statistics).flatMap(([verdict, count]) => (count ? `${count} ${verdict}` : []));
    return [`${title}: ${result} (${counts.join(', ') || 'no contract'})`, ...reasons.map((reason) => `  ${reason}`)];
  };
  return profiles
    .flatMap(({ name, core, extended }) => [
      ...told(`${name} core`, core),
      ...(extended ? told(`${name} extended`, extended) : []),
    ])
    .join('\n');
}
