/** Tries to become markup, a link or a command in every format at once. */
export const HOSTILE = [
  '</script><img src=x onerror="window.hacked=1"><!-- ]]> &amp; \'"',
  '``` ```` | a | [link](https://evil.invalid) ![i](x) www.evil.invalid **bold** \\| :smile: @someone',
  '::error::injected %0A ##[error]legacy [[ATTACHMENT|/secret]]',
  '# heading\r::stop-commands::x \u0000\u0008\u001B[31m\u202E\uFFFF\uD800',
].join('\n');

export const result = (fields = {}) => ({
  contract: 'suite/contract',
  level: 'required',
  platform: 'aws',
  controller: 'mine',
  verdict: 'pass',
  message: '',
  durationMs: 1500,
  ...fields,
});

export const report = (results, fields = {}) => ({
  apiVersion: 'scalesafe/v1',
  kind: 'RunReport',
  seed: 7,
  cluster: 'embedded',
  results,
  ...fields,
});

/** One of everything that a report can say. */
export const MIXED = report(
  [
    result({ contract: 'a/passes' }),
    result({ contract: 'a/passes', platform: 'rancher', verdict: 'unsupported', message: 'It needs a feature.' }),
    result({ contract: 'a/ages', aged: true, level: 'recommended', notes: ['A call is not modelled.'] }),
    result({
      contract: 'a/fails',
      case: 'slow',
      verdict: 'fail',
      message: 'It shrank.',
      story: ['It shrank.', '> lowered 4 -> 3'],
      rerun: 'scalesafe run a/fails',
    }),
    result({ contract: 'b/stuck', verdict: 'inconclusive', message: 'It never wrote.' }),
    result({ contract: 'b/crashes', verdict: 'error', message: 'It exited.\npanic: nil' }),
    result({ contract: 'b/listed', verdict: 'fail', message: 'It grew.', known: 'Reported upstream.' }),
    result({
      contract: 'b/varies',
      verdict: 'fail',
      message: 'It raced.',
      flaky: true,
      repeats: ['pass', 'fail', 'pass'].map((verdict, seed) => ({ seed, verdict })),
    }),
  ],
  { shard: { index: 2, count: 3, total: 30, plan: 'p' }, notRun: 2, baselineProblems: ['a/passes now passes.'] },
);

const everywhere = { contract: HOSTILE, case: HOSTILE, platform: HOSTILE, controller: HOSTILE, notes: [HOSTILE] };

export const SPITEFUL = report(
  [
    result({ ...everywhere, verdict: 'fail', message: HOSTILE, story: [HOSTILE], rerun: HOSTILE }),
    result({ ...everywhere, verdict: 'error', message: HOSTILE, known: HOSTILE }),
    result({ ...everywhere, source: { file: HOSTILE, line: 1 }, verdict: 'error', message: HOSTILE }),
  ],
  { cluster: HOSTILE, baselineProblems: [HOSTILE] },
);
