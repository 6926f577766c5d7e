import { renderToStaticMarkup } from "react-dom/server";
import { printable } from "@/lib/util/text";
import { type Cell, type Column, type Report, type Section, textOf } from "./section";

/** The dashboard's palette. The page is sent round on its own, so it can load nothing. */
const PAGE_STYLE = `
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

const LOADS_NOTHING = "default-src 'none'; style-src 'unsafe-inline'";

const classOf = ({ numeric }: Column) => (numeric ? "numeric" : undefined);

function CellView({ cell = "" }: { cell: Cell | undefined }) {
  return (
    <>
      {printable(textOf(cell))}
      {typeof cell !== "string" && (
        <span className="bar">
          <span style={{ width: `${(100 * cell.share).toFixed(1)}%` }} />
        </span>
      )}
    </>
  );
}

function TableView({ columns, rows }: NonNullable<Section["table"]>) {
  return (
    <table>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column.heading} scope="col" className={classOf(column)}>
              {column.heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...rows.entries()].map(([position, row]) => (
          <tr key={position}>
            {columns.map((column, at) => (
              <td key={column.heading} className={classOf(column)}>
                <CellView cell={row[at]} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function SectionView({ title, sentences: [answer, ...rest], table }: Section) {
  return (
    <section>
      <h2>{title}</h2>
      <p className="answer">{answer}</p>
      {rest.length > 0 && <p>{rest.join(" ")}</p>}
      {table && <TableView {...table} />}
    </section>
  );
}

/** One page that needs no other file, no script and no network. */
export function reportAsHtml({ title, scope, sections }: Report): string {
  const page = renderToStaticMarkup(
    <html lang="en">
      {/* biome-ignore lint/style/noHeadElement: Next does not render this page. */}
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={LOADS_NOTHING} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style>{PAGE_STYLE}</style>
      </head>
      <body>
        <main>
          <h1>{title}</h1>
          <p>{scope}</p>
          {sections.map((section) => (
            <SectionView key={section.title} {...section} />
          ))}
        </main>
      </body>
    </html>,
  );
  return `<!doctype html>${page}`;
}
