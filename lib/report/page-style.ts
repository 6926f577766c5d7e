/** The dashboard's palette. The page is sent round on its own, so it can load nothing. */
export const PAGE_STYLE = `
  :root {
    color-scheme: light dark;
    --canvas: light-dark(#fafafa, #0e0f11);
    --surface: light-dark(#ffffff, #16171a);
    --line: light-dark(#e5e5e9, #2a2c31);
    --ink: light-dark(#18181b, #ececef);
    --muted: light-dark(#5f606a, #a0a2ac);
    --accent: light-dark(#4a4fd0, #9ba1ff);
  }
  body { margin: 0; background: var(--canvas); color: var(--ink); }
  main { max-width: 60rem; margin: auto; padding: 2rem 1rem; font: 14px/1.5 system-ui, sans-serif; }
  h1 { margin: 0; font-size: 1.4rem; overflow-wrap: anywhere; }
  h2 { margin: 0; font-size: 0.875rem; font-weight: 500; color: var(--muted); }
  p { margin: 0.25rem 0 0; color: var(--muted); }
  .answer { font-size: 1.05rem; font-weight: 600; color: var(--ink); }
  section {
    margin-top: 1rem;
    padding: 1rem;
    border: 1px solid var(--line);
    border-radius: 0.5rem;
    background: var(--surface);
    overflow-x: auto;
    break-inside: avoid;
  }
  table { width: 100%; margin-top: 0.75rem; border-collapse: collapse; }
  th { font-size: 0.75rem; font-weight: 500; color: var(--muted); }
  th, td { padding: 0.4rem 0 0.4rem 1rem; text-align: left; vertical-align: top; }
  th:first-child, td:first-child { padding-left: 0; }
  td { min-width: 5rem; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
  .numeric { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
  .bar { display: inline-block; width: 6rem; height: 0.5rem; margin-left: 0.5rem; background: var(--line); }
  .bar span { display: block; height: 100%; background: var(--accent); }
`;
