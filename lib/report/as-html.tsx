import { renderToStaticMarkup } from "react-dom/server";
import { printable } from "@/lib/util/text";
import { PAGE_STYLE } from "./page-style";
import { type Cell, type Column, type Report, type Section, textOf } from "./section";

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
