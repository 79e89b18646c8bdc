/** The page is never wide enough for more columns than this. */
const MOST_COLUMNS = 7;

/** In place of columns, each contract gets a line of results that name their platform, and that wraps. */
const STACKED = `& thead, & td:empty { display: none }
  &, & tbody { display: block } & tr { display: flex; flex-wrap: wrap } & tbody th { flex: 1 0 100% }
  & th[scope=row] { font-weight: 600; padding-bottom: 0 } & td { padding: 2px 0 6px 14px }
  & td a::before { content: attr(data-platform) ' '; color: var(--text); font-size: 12.5px }`;

/** The matrix is stacked when its columns would be too narrow for the widest badge, on a screen or on paper. */
const MATRIX = (() => {
  const tables = Array.from({ length: MOST_COLUMNS }, (_, index) => `[data-platforms="${index + 1}"]`);
  const narrow = tables.map(
    (table, index) => `@container (width < ${(index + 1) * 172}px) { ${table} { ${STACKED} } }`,
  );
  return [...narrow, `table:not(${tables}) { ${STACKED} }`].join('\n');
})();

/** The style sheet of report.html. It is a module so that `tsc` ships it. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #0f1217); --card: light-dark(#fff, #171b22); --line: light-dark(#dfe3e8, #2c333d);
  --text: light-dark(#1b2129, #e4e8ee); --soft: light-dark(#5b6675, #98a3b3); --wash: light-dark(#f1f3f6, #1e242d);
  --blue: light-dark(#1d5fd1, #6ea8ff); --teal: light-dark(#08786f, #3fc9ba); --amber: light-dark(#935c00, #e8b04a);
  --red: light-dark(#c9252d, #ff7b7b); --green: light-dark(#18753a, #56cf7e); --violet: light-dark(#7b3fc4, #c29bff);
  --sans: Inter, system-ui, -apple-system, 'Segoe UI', sans-serif;
  --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
}
:root[data-theme=light] { color-scheme: light }
:root[data-theme=dark] { color-scheme: dark }
.pass { --tone: var(--green) } .fail { --tone: var(--red) } .error, .flaky { --tone: var(--violet) }
.inconclusive, .scenario { --tone: var(--amber) } .unsupported { --tone: var(--soft) }
.known, .controller { --tone: var(--blue) } .platform { --tone: var(--teal) } .violation { --tone: var(--red) }

* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--text); font: 14px/1.5 var(--sans) }
main { max-width: 1360px; margin: 0 auto; padding: 14px 24px 40px; outline: 0; overflow-wrap: anywhere }
main > * + * { margin-top: 14px }
h1, h2, h3, p, pre, ul { margin: 0 }
h1 { font-size: 22px; line-height: 1.3; letter-spacing: -.015em; font-weight: 650 }
h2 { font-size: 14px; font-weight: 650 }
h3 { font-size: 11px; font-weight: 650; letter-spacing: .05em; text-transform: uppercase; color: var(--soft) }
a { color: var(--blue); text-decoration: none } a:hover { text-decoration: underline }
code, pre { font: 12px/1.55 var(--mono) } pre { white-space: pre-wrap }
kbd { font: 11px var(--mono); padding: 0 4px; border: 1px solid var(--line); border-radius: 4px; background: var(--card) }
button, select, input { font: 12.5px/20px var(--sans); color: inherit; background: var(--card); padding: 3px 10px;
  border: 1px solid var(--line); border-radius: 6px }
select, input { max-width: 100% } button { cursor: pointer } button:hover { background: var(--wash) }
:focus-visible:not([tabindex='-1']) { outline: 2px solid var(--blue); outline-offset: -1px }
[tabindex='-1'] { outline: 0 } a[aria-current=true] { color: inherit; font-weight: 650 }
.soft { color: var(--soft) } .small { font-size: 12.5px }
.bar { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 8px } .bar > .grow { flex: 1 1 auto }
nav.bar > .grow { flex-basis: 0 }
.stack > * + * { margin-top: 5px }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; min-width: 0; overflow: clip }
.card > .bar { padding: 8px 14px; min-height: 45px; border-bottom: 1px solid var(--line) }
.callout { padding: 11px 16px; box-shadow: inset 3px 0 var(--tone, var(--line)) }
.callout strong { font-size: 15px; font-weight: 600 }
.badge { display: inline-block; padding: 1px 9px; border-radius: 6px; font-size: 12px; font-weight: 600; white-space: nowrap;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, transparent) }
.badge.unsupported { background: none; font-weight: 400 }
.badge.large { font-size: 13px; padding: 3px 11px; text-transform: uppercase; letter-spacing: .03em; margin-right: 4px;
  color: var(--card); background: var(--tone) }
h1.outcome { color: var(--tone); font-size: 28px }
.meter { display: flex; gap: 2px; height: 8px; border-radius: 4px; overflow: hidden; margin-top: 10px }
.meter > * { background: var(--tone); min-width: 6px } .meter > .unsupported { opacity: .3 }
.finding { padding: 7px 14px } .finding + .finding { border-top: 1px solid var(--line) }
.finding a { font-weight: 600 }

.matrix { container-type: inline-size }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
th, td { padding: 4px 0 4px 14px; text-align: left; font-weight: 400 }
thead th { font-weight: 600 } thead th:first-child { width: 28% } td a { display: inline-block }
tbody tr { border-top: 1px solid var(--line) } tbody tr:hover, th.suite { background: var(--wash) }
th.suite { font-weight: 600; font-size: 12.5px }
${MATRIX}

.figure { overflow-x: auto; position: relative }
.figure svg { display: block; cursor: pointer; user-select: none }
svg { font: 11.5px var(--sans) } svg text { fill: var(--soft) } svg .name { fill: var(--text); font-weight: 600; font-size: 12px }
svg .paper { fill: var(--card) } svg .tick { stroke: var(--soft); opacity: .6 } svg .dense { fill: var(--tone) } svg .rule { stroke: var(--line) }
svg .label { fill: var(--tone); font-weight: 500 }
svg .label, svg .name { paint-order: stroke; stroke: var(--card); stroke-width: 4px; stroke-linejoin: round }
svg .label.violation { font-weight: 700; stroke: none } svg .pill { fill: var(--card); stroke: var(--red) }
svg .mark { fill: var(--tone); stroke: var(--card); stroke-width: 1.5px } svg .mark.minor { stroke: none; opacity: .4 }
svg .fault { fill: light-dark(#f5a91b1a, #f5b94a10) } svg .fault-bar { fill: var(--amber); opacity: .75 }
svg .desired { stroke: var(--blue); stroke-width: 2.25px; fill: none; stroke-linejoin: round }
svg .live { stroke: var(--teal); stroke-width: 2px; fill: none; stroke-dasharray: 5 3 }
svg .breach { stroke: var(--red); stroke-width: 1.5px } svg .flag { fill: var(--red) }
svg .flag-text { fill: var(--card); font-weight: 650 }
svg .gap { stroke: var(--soft); stroke-dasharray: 1 4; stroke-linecap: round; stroke-width: 1.5px }
svg .gap-text { font-style: italic }
svg .cursor { stroke: var(--text); fill: none; stroke-width: 1.5px } svg line.cursor { opacity: .3; stroke-width: 1px }

.panes { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr); gap: 14px; scroll-margin-top: 12px }
.panes > .card { display: flex; flex-direction: column } .panes > .log-card { grid-column: 1 / -1 }
.list { container-type: inline-size } .panes > .list { min-height: 380px; max-height: 85vh }
.events, .panes .log { position: relative; overflow-y: auto; overflow-anchor: none } .events { flex: 1 1 0; cursor: pointer }
.row { display: grid; grid-template-columns: 92px minmax(70px, max-content) minmax(0, 1fr); gap: 0 10px; padding: 3px 14px 3px 8px; font-size: 12.5px }
.events .row:hover { background: var(--wash) }
.events .row[aria-selected=true] { background: color-mix(in srgb, var(--tone) 13%, transparent); box-shadow: inset 3px 0 var(--tone) }
.row .time { text-align: right; color: var(--soft); font-variant-numeric: tabular-nums; white-space: nowrap }
.row .who { color: var(--tone) }
.row .says { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 8px } .row .what { white-space: pre-line }
.row.violation .what { color: var(--red); font-weight: 650 }
.row .via { margin-left: auto; color: var(--soft); font-size: 11.5px }
.row .pause { grid-column: 1 / -1; display: flex; align-items: center; gap: 8px; margin: 0 0 4px 6px; color: var(--soft);
  font-size: 11.5px; font-style: italic }
.row .pause::before, .row .pause::after { content: ''; flex: 1; border-top: 1px dotted }
@container (width < 460px) {
  .row { grid-template-columns: auto 1fr; padding-left: 14px } .row + .row { border-top: 1px solid var(--wash) }
  .row .time, .row .who { font-size: 11.5px } .row .says { grid-column: 1 / -1 } .row .via { margin-left: 0 }
}
.detail > .bar, .facts .bar { flex-wrap: nowrap } .detail button { flex: none }
.facts { padding: 10px 14px } .facts .violation { color: var(--red) } .facts h3 { padding-top: 4px }
.facts pre { padding: 6px 10px; border-radius: 6px; background: var(--wash) } summary { cursor: pointer }
.changes { padding: 0; list-style: none; font: 12px/1.55 var(--mono) } .changes li { padding-left: 2ch; text-indent: -2ch }
.changes del { color: var(--red); text-decoration: none } .changes ins { color: var(--green); font-weight: 700; text-decoration: none }
.log { font: 11.5px/1.55 var(--mono) } .panes .log { max-height: 270px }
.log p { display: flex; align-items: baseline; gap: 10px; padding: 0 14px; white-space: pre-wrap }
.log time { flex: none; color: var(--soft); white-space: pre } .log span { flex: 1; min-width: 0 }
.log button { flex: none; padding: 0 6px; font-size: 11px; line-height: 16px }
.log .later { color: var(--soft) } .log .just { background: color-mix(in srgb, var(--blue) 10%, transparent) }
.log .severe { color: var(--red) } .log .found { background: color-mix(in srgb, var(--amber) 22%, transparent) }
.omitted { padding: 0 14px; color: var(--soft); font-size: 11.5px; font-style: italic }
.log .now { padding-block: 3px; align-items: center; color: var(--tone); font: 600 11px var(--sans) }
.log .now::after { content: ''; flex: 1 0 20px; border-top: 1px solid }

@media screen and (width <= 860px) {
  main { padding: 12px } .panes { grid-template-columns: minmax(0, 1fr) }
  .panes > .list { min-height: 0; height: clamp(170px, 45vh, 380px) } .panes .log { max-height: 60vh }
}
@media screen and (width <= 480px) { .log p:not(.now) { flex-wrap: wrap; gap: 0 } .log time { white-space: normal } .log span { flex-basis: 100% } }

.printed { display: none }
@page { margin: 12mm }
@media print {
  :root { color-scheme: light !important } body { background: none; font-size: 12.5px } main { padding: 0 }
  button, select, input, .screen { display: none }
  .printed { display: block } .printed > * + * { margin-top: 14px }
  .printed svg { display: block; width: 100%; height: auto; max-height: 85vh }
  .printed .row { padding-block: 1px; font-size: 11.5px } .printed .facts pre { font-size: 10.5px; line-height: 1.35 }
  .card { overflow: visible } .card > .bar { min-height: 0; break-after: avoid; break-inside: avoid }
  .whole, .callout, .finding, .row, .log p, tr, footer { break-inside: avoid } tr:has(.suite) { break-after: avoid }
  /* Browsers leave backgrounds out by default, so nothing may depend on one to be legible. */
  .badge.large { color: var(--tone); background: none; border: 2px solid }
  .callout { box-shadow: none; border-left: 3px solid var(--tone, var(--line)) } .meter { print-color-adjust: exact }
}
`;
