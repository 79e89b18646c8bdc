import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { outcomeOf, type Problem, printable, problemsOf, SIGNATURE, settingOf } from '../findings.ts';
import { type Attempt, type RunReport, tally, titleOfResult } from '../run-report.ts';
import { describeResult } from './describe-result.ts';
import type { Entry, Page, Status } from './page-data.ts';
import { pageScript } from './page-script.ts';
import { recordingOf } from './recording.ts';
import { STYLE } from './style.ts';

const TONES = { Passed: 'pass', 'Passed with known failures': 'known', Failed: 'fail', 'No verdict': 'inconclusive' };

let script: Promise<string> | undefined;

/** Returns report.html, a page that needs no other file. `folder` holds the journals and logs that the report names. */
export async function formatHtml(folder: string, report: RunReport, problems: Problem[] = problemsOf(report)) {
  const attempts: Attempt[] = [];
  const uses = new Map<string, number>();
  const entries = report.results.map((result): Entry => {
    const name = printable(`${titleOfResult(result)}@${result.platform}`);
    uses.set(name, (uses.get(name) ?? 0) + 1);
    const id = uses.get(name) === 1 ? name : `${name}~${uses.get(name)}`;
    return { id, ...describeResult(result, report.seed, (attempt) => attempts.push(attempt) - 1) };
  });
  const outcome = outcomeOf(report);
  const tone = TONES[outcome] as Status;
  const warnings = (report.warnings ?? []).map(printable);
  const page: Page = { outcome, tone, tally: tally(report), setting: settingOf(report), problems, warnings, entries };

  const recordings = attempts.map((attempt) => pack(recordingOf(folder, attempt)));
  script ??= pageScript();
  return documentOf(page, recordings, await script);
}

const pack = (value: unknown) => gzipSync(JSON.stringify(value), { level: 1 }).toString('base64');
const hash = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** Names, messages and logs are untrusted. They are embedded only as base64, or as JSON with every `<` escaped. */
function documentOf(page: Page, recordings: string[], code: string): string {
  const policy = [
    "default-src 'none'",
    `script-src ${hash(code)}`,
    `style-src ${hash(STYLE)}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `<!doctype html>
<!-- ${SIGNATURE} -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>scalesafe: ${page.outcome}</title>
<style>${STYLE}</style>
</head>
<body>
<main><h1>scalesafe: ${page.outcome}</h1><p>${page.tally}.</p>
<p>The rest needs JavaScript. Download this file and open it, or read summary.md.</p></main>
<script type="application/json" id="page">${JSON.stringify(page).replaceAll('<', '\\u003c')}</script>
${recordings.map((data, index) => `<script type="application/gzip" id="run-${index}">${data}</script>`).join('\n')}
<script type="module">${code}</script>
</body>
</html>
`;
}
