import { CsvError, parse } from 'csv-parse/sync';
import { UsageError } from '../../../model/usage-error.ts';
import { kindOf } from './kinds.ts';
import { type Located, plainKey } from './record.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header may be, below a title or a spreadsheet's `sep=` line. */
const TITLE_LINES = 10;
/** The columns in which CloudWatch Logs exports a whole record as JSON. */
const MESSAGE_COLUMNS = ['message', '@message'];

/** The rows of a CSV file, or undefined if the text has no header that names a known kind of record. */
export function tableRows(text: string, file: string): Located[] | undefined {
  const header = findHeader(text);
  if (!header && /^("?\w[\w @-]*"?[,;\t]){3}/.test(text))
    throw new UsageError(`${file}:1: this table lacks a column. CloudTrail's needs "Event time" and "Event name".`);
  if (!header) return undefined;
  const { delimiter, index, columns } = header;
  const rows: Located[] = [];
  try {
    parse(text, {
      delimiter,
      from_line: index + 2,
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_records_with_empty_values: true,
      on_record: (cells, { lines }) => {
        const line = lines - cells.join('').split('\n').length + 1;
        if (cells.slice(columns.length).some(Boolean))
          throw new UsageError(
            `${file}:${line}: this row has more cells than the header. Quote a cell that holds "${delimiter}".`,
          );
        // Exports that were joined into one file repeat their header.
        if (cells.some((cell, at) => cell !== columns[at]))
          rows.push({
            file,
            line,
            data: Object.fromEntries(columns.map((name, at) => [name, cells[at] || undefined])),
          });
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new UsageError(`${file}:${error.lines}: this is not valid CSV. Look for a quote that is not closed.`);
  }
  return rows;
}

function findHeader(text: string) {
  for (const [index, line] of text.split('\n', TITLE_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      const columns = line.split(delimiter).map((cell) => cell.trim().replace(/^"|"$/g, '').trim());
      const isKnown = kindOf(Object.fromEntries(columns.map((name) => [name, name]))) !== 'other';
      const hasMessage = columns.length > 1 && columns.some((name) => MESSAGE_COLUMNS.includes(plainKey(name)));
      if (isKnown || hasMessage) return { delimiter, index, columns };
    }
  }
  return undefined;
}
