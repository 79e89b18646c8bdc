import { LIMITS } from '../../../model/limits.ts';
import { UsageError } from '../../../model/usage-error.ts';
import { parseYaml } from '../../../system/files/read-yaml.ts';
import type { Document } from './json-documents.ts';

/**
 * Reads YAML. The parser needs 70 bytes of memory for each byte, which the pods of a large cluster would exhaust. So a
 * long list from `kubectl get -o yaml`, whose items all begin in the first column, is read an item at a time.
 */
export function* yamlDocuments(text: string, file: string): Generator<Document> {
  const isLongList = text.length > LIMITS.yamlBytes && /^apiVersion: v1\nitems:\n- /.test(text);
  let linesBefore = 0;
  for (const part of isLongList ? text.split(/^(?=[^\s#])/m) : [text]) {
    const offset = linesBefore;
    if (part.length > LIMITS.importYamlBytes)
      throw new UsageError(`${file}: it has more than ${LIMITS.importYamlBytes} bytes of YAML. Export it as JSON.`);
    if (!isLongList || part.startsWith('- '))
      for (const { data, lineOf } of parseAt(part, file, offset))
        yield { data, lineOf: (path) => offset + lineOf(path) };
    else if (part.startsWith('---'))
      throw new UsageError(`${file}:${offset + 1}: a long list must be alone in its file. Split the file here.`);
    linesBefore += part.split('\n').length - 1;
  }
}

function parseAt(part: string, file: string, offset: number): Document[] {
  try {
    return parseYaml(part, file, { anyDepth: true });
  } catch {
    // Parsing it again in its place gives the error its line in the file.
    return parseYaml('\n'.repeat(offset) + part, file, { anyDepth: true });
  }
}
