import { expect, test } from 'vitest';
import { bundled } from '../../system/files/bundled.ts';
import { jsonSchemas } from './testing/json-schemas.ts';
import { REFERENCE_PAGES } from './testing/reference-pages.ts';

// When one of these fails, `npm run docs` writes the file anew.

test.each(Object.entries(REFERENCE_PAGES))('docs/reference/%s.md is what the source gives', async (name, make) => {
  await expect(make()).toMatchFileSnapshot(bundled(`docs/reference/${name}.md`));
});

test.each(Object.entries(jsonSchemas()))('schemas/%s.schema.json is what the source gives', async (name, schema) => {
  await expect(`${JSON.stringify(schema, null, 1)}\n`).toMatchFileSnapshot(bundled(`schemas/${name}.schema.json`));
});
