import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';

it('installs micromamba before the script that needs it', () => {
  const { jobs } = parse(readFileSync(new URL('../../.github/workflows/ci.yml', import.meta.url), 'utf8'));
  const steps = jobs.test.steps.map(({ uses, run }) => uses ?? run).join('\n');
  expect(steps).toMatch(/^mamba-org\/setup-micromamba@.*^bash \.ci\/run$/ms);
});
