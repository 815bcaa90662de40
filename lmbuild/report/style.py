"""The report's style sheet. It is code, so that a frozen program needs no data file for it."""

STYLE = """
:root { color-scheme: light dark; --page: #fbfaf7; --card: #fff; --ink: #1f2430; --quiet: #5d6472;
  --rule: #e3e1da; --accent: #2b5fb4; --wash: #dde8f8; --warm: #a8501c; }
@media (prefers-color-scheme: dark) { :root { --page: #16181d; --card: #1e2128; --ink: #e8e9ec;
  --quiet: #a0a6b3; --rule: #333844; --accent: #86b1f7; --wash: #2a3b59; --warm: #eaa674; } }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 70rem; padding: 3rem 1.25rem 5rem; background: var(--page);
  color: var(--ink); font: 1rem/1.55 system-ui, "Segoe UI", "Noto Sans", sans-serif; }
h1 { font-size: 2.1rem; line-height: 1.2; margin: 0 0 .5rem; }
h2 { font-size: 1.45rem; margin: 3.5rem 0 .5rem; padding-top: 1.5rem; border-top: 1px solid var(--rule); }
h3 { font-size: 1.1rem; margin: 2rem 0 .25rem; }
h1, h2, nav, bdi { overflow-wrap: anywhere; }
p { max-width: 48rem; margin: .5rem 0 1rem; }
a { color: var(--accent); text-underline-offset: .3em; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin: 1rem 0 1.5rem; }
.quiet, summary { color: var(--quiet); }
summary { cursor: pointer; margin: .5rem 0; font-size: .9rem; }
figure, .scroll { margin: 0; padding: 1rem; background: var(--card); border: 1px solid var(--rule);
  border-radius: .6rem; break-inside: avoid; min-width: 0; }
figcaption { font-weight: 600; margin-bottom: .5rem; }
.scroll { overflow-x: auto; padding: .4rem .6rem; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: .92rem; }
th, td { padding: .45rem .55rem; text-align: right; white-space: nowrap; }
th:first-child { text-align: left; }
thead th { color: var(--quiet); font-size: .8rem; font-weight: 600; }
tbody tr { border-top: 1px solid var(--rule); }
tbody th { font-weight: 500; }
.grid { display: grid; gap: 1rem; margin: 1rem 0;
  grid-template-columns: repeat(auto-fit, minmax(min(var(--least), 100%), 1fr)); }
.ngrams { --least: 19rem; }
@media (min-width: 66rem) { .ngrams { grid-template-columns: 10fr 12fr 16fr 21fr; } }
.plots { --least: 20rem; }
.bars { list-style: none; margin: 0; padding: 0; font-size: .88rem; }
.bars li { display: flex; justify-content: space-between; gap: .5rem; margin: 3px 0; padding: 1px .4rem;
  border-radius: 3px; background: linear-gradient(90deg, var(--wash) var(--share), transparent 0);
  print-color-adjust: exact; }
.bars span { color: var(--quiet); font-variant-numeric: tabular-nums; }
svg { display: block; width: 100%; height: auto; }
.plot text { fill: var(--quiet); font-size: 14px; }
.plot .strong { fill: var(--ink); font-size: 16px; font-weight: 600; }
.plot line { stroke: var(--rule); }
.plot rect, .tone0 { fill: var(--accent); }
.plot circle, .tone2 { fill: var(--warm); }
.plot polyline { fill: none; stroke: var(--accent); stroke-width: 2.5; stroke-linejoin: round; }
.cloud { font-weight: 500; }
.tone1 { fill: var(--ink); }
section > label { cursor: pointer; margin: 0 1.5rem 0 .35rem; }
section > input { accent-color: var(--accent); }
.with, .without { display: none; margin-top: 1rem; }
.show-with:checked ~ .with, .show-without:checked ~ .without { display: block; }
@media print { .with, .without { display: block; } nav, section > input, section > label { display: none; } }
"""
