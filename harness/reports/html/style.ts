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
button { cursor: pointer } button:hover { background: var(--wash) }
:focus-visible:not(main) { outline: 2px solid var(--blue); outline-offset: -1px }
.soft { color: var(--soft) } .small { font-size: 12.5px }
.bar { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 8px } .bar > .grow { flex: 1 1 auto }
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

.wide { overflow-x: auto }
table { width: 100%; border-collapse: collapse }
th, td { padding: 4px 14px; text-align: left; font-weight: 400 }
thead th { font-weight: 600; white-space: nowrap } thead th:first-child { width: 36%; min-width: 220px }
tbody tr { border-top: 1px solid var(--line) } tbody tr:hover, th.suite { background: var(--wash) }
th.suite { font-weight: 600; font-size: 12.5px } td { white-space: nowrap }

.figure { overflow-x: auto; position: relative }
.figure svg { display: block; font: 11.5px var(--sans); cursor: pointer; user-select: none }
svg text { fill: var(--soft) } svg .name { fill: var(--text); font-weight: 600; font-size: 12px }
svg .paper { fill: var(--card) } svg .tick { stroke: var(--soft); opacity: .6 } svg .dense { fill: var(--tone) } svg .rule { stroke: var(--line) }
svg .label { fill: var(--tone); font-weight: 500; paint-order: stroke; stroke: var(--card); stroke-width: 2px; stroke-linejoin: round }
svg .label.violation { font-weight: 700 } svg .pill { fill: var(--card); stroke: var(--red) }
svg .mark { fill: var(--tone); stroke: var(--card); stroke-width: 1.5px } svg .mark.minor { stroke: none; opacity: .4 }
svg .fault { fill: light-dark(#f5a91b1a, #f5b94a10) } svg .fault-bar { fill: var(--amber); opacity: .75 }
svg .desired { stroke: var(--blue); stroke-width: 2.25px; fill: none; stroke-linejoin: round }
svg .live { stroke: var(--teal); stroke-width: 2px; fill: none; stroke-dasharray: 5 3 }
svg .breach { stroke: var(--red); stroke-width: 1.5px } svg .flag { fill: var(--red) }
svg .flag-text { fill: var(--card); font-weight: 650 }
svg .gap { stroke: var(--soft); stroke-dasharray: 1 4; stroke-linecap: round; stroke-width: 1.5px }
svg .gap-text { font-style: italic }
svg .cursor { stroke: var(--text); fill: none; stroke-width: 1.5px } svg line.cursor { opacity: .3; stroke-width: 1px }

.panes { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr); gap: 14px }
.panes > .card { height: 480px; display: flex; flex-direction: column }
.events { flex: 1; overflow-y: auto; font-size: 12.5px } .events > div { position: relative }
.row { position: absolute; inset-inline: 0; height: 26px; padding: 0 14px; display: flex; gap: 12px; align-items: center;
  white-space: nowrap; cursor: pointer }
.row:hover { background: var(--wash) }
.row[aria-selected=true] { background: color-mix(in srgb, var(--tone) 13%, transparent); box-shadow: inset 3px 0 var(--tone) }
.row .time { flex: 0 0 76px; text-align: right; color: var(--soft); font-variant-numeric: tabular-nums }
.row .who { flex: 0 0 auto; min-width: 66px; color: var(--tone) }
.row .what { flex: 1 1 auto; overflow: hidden; text-overflow: ellipsis }
.row.violation .what { color: var(--red); font-weight: 650 }
.row .via { flex: 0 4 auto; overflow: hidden; text-overflow: ellipsis; color: var(--soft); font-size: 11.5px }
.facts { padding: 10px 14px; overflow: auto; flex: 0 1 auto; max-height: 52% } .facts .violation { color: var(--red) }
.facts pre { padding: 6px 10px; border-radius: 6px; background: var(--wash) } summary { cursor: pointer }
.log-title { padding: 8px 14px 4px; border-top: 1px solid var(--line) }
.log { flex: 1 1 0; overflow: auto; position: relative; padding: 0 0 8px; font: 11.5px/1.55 var(--mono) }
.log p { display: flex; gap: 10px; padding: 0 14px; white-space: pre-wrap } .log time { flex: none; color: var(--soft) }
.log .later { color: var(--soft) } .log .just { background: color-mix(in srgb, var(--blue) 10%, transparent) }
.log .now { margin: 3px 0; align-items: center; color: var(--tone); font: 600 11px var(--sans) }
.log .now::after { content: ''; flex: 1; border-top: 1px solid }

@media (max-width: 860px) { main { padding: 12px } .panes { grid-template-columns: minmax(0, 1fr) } }
@media print { :root { color-scheme: light !important } button, select, input { display: none } .card { break-inside: avoid } }
`;
