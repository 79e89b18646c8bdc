import { LIMITS } from '../../model/limits.ts';
import { counted } from '../../reports/html/counted.ts';
import type { InputRecord } from './input/kinds.ts';
import { readRecords } from './input/read-records.ts';
import { problemIn } from './input/record.ts';
import { isAboutScaling as isAuditOfScaling } from './records/read-audit.ts';
import { isAboutScaling as isTrailOfScaling } from './records/read-cloudtrail.ts';

/** Reads the user's files, and keeps the records that can matter, which in a day's log are a small part. */
export async function readInputs(paths: readonly string[]): Promise<{ records: InputRecord[]; notes: string[] }> {
  const [records, notes] = [[] as InputRecord[], [] as string[]];
  let keptBytes = 0;
  for (const path of new Set(paths)) {
    const losses = { 'next-page': [] as number[], 'cut-short': [] as number[] };
    const kinds = new Set<string>();
    for await (const batch of readRecords(path, (line, loss) => losses[loss].push(line))) {
      for (const record of batch) {
        // The first record of each kind always stays, so that a log in which nothing happens still counts as a log.
        if (kinds.has(record.kind) && !canMatter(record)) continue;
        kinds.add(record.kind);
        records.push(record);
        keptBytes += JSON.stringify(record.data).length;
        if (keptBytes > LIMITS.importBytes)
          throw problemIn(
            record,
            `by here, the records about pools, machines and pods have more than ${LIMITS.importBytes} bytes. Export fewer hours.`,
          );
      }
    }
    const { 'next-page': pages, 'cut-short': cut } = losses;
    if ([...kinds].every((kind) => kind === 'other'))
      notes.push(`${path} was not used: it holds nothing that import knows.`);
    if (pages.length > 0)
      notes.push(
        `${path}:${pages.at(-1)}: this export points to a further page. Unless that is among the files, records are missing: export without a limit.`,
      );
    if (cut.length > 0)
      notes.push(
        `${path}:${cut[0]}: left out ${counted(cut.length, 'record')} that the log cut short, the first here.`,
      );
  }
  return { records, notes };
}

function canMatter(record: InputRecord): boolean {
  if (record.kind === 'audit') return isAuditOfScaling(record);
  return record.kind === 'cloudtrail' ? isTrailOfScaling(record) : record.kind !== 'other';
}
