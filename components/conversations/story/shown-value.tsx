"use client";

import { Paperclip } from "lucide-react";
import { visibleText } from "@/components/conversations/visible-text";
import type {
  Entry,
  Run,
  Shown,
  ShownCollection,
  ShownText,
} from "@/lib/screens/conversation/story/shown";
import { formatBytes } from "@/lib/util/format";
import type { PartSource } from "./call-source";
import { GapButton, keyOf, usePieces } from "./gaps";

interface Props<Value> {
  shown: Value;
  source: PartSource;
}

function RunView({ run }: { run: Run }) {
  const text = visibleText(run.text);
  if (run.mark === "evidence") return <mark>{text}</mark>;
  if (run.mark === null) return text;
  return (
    <span className="rounded-xs text-warning outline-dashed outline-1 outline-warning">{text}</span>
  );
}

function TextView({ shown, source }: Props<ShownText>) {
  const [pieces, fill] = usePieces<Run>(shown, source);
  const isBlank = pieces.every((piece) => piece.kind === "run" && piece.text.trim() === "");
  if (isBlank) return <i className="font-sans text-muted">blank text</i>;
  return (
    <span className="whitespace-pre-wrap">
      {pieces.map((piece) =>
        piece.kind === "gap" ? (
          <GapButton key={keyOf(piece)} gap={piece} unit="character" fill={fill} />
        ) : (
          <RunView key={keyOf(piece)} run={piece} />
        ),
      )}
    </span>
  );
}

function EntryValue({ shown: entry, source }: Props<Entry>) {
  const value = <ShownValue shown={entry.value} source={source} />;
  return entry.marked ? <mark className="px-0.5 **:text-ink">{value}</mark> : value;
}

const isCollection = (shown: Shown): shown is ShownCollection =>
  shown.kind === "fields" || shown.kind === "list";

function EntryView({ shown: entry, source }: Props<Entry>) {
  const value = <EntryValue shown={entry} source={source} />;
  if (entry.key === null) {
    return (
      <div className="flex gap-2">
        <span className="min-w-4 shrink-0 select-none text-right text-muted">{entry.from + 1}</span>
        <div className="min-w-0 flex-1 border-l pl-2">{value}</div>
      </div>
    );
  }
  const key = `${visibleText(entry.key)}: `;
  return (
    <div className={isCollection(entry.value) ? undefined : "-indent-3 pl-3 *:indent-0"}>
      {entry.marked ? <mark>{key}</mark> : <span className="text-muted">{key}</span>}
      {isCollection(entry.value) ? <div className="pl-3">{value}</div> : value}
    </div>
  );
}

function CollectionView({ shown, source }: Props<ShownCollection>) {
  const [pieces, fill] = usePieces<Entry>(shown, source);
  const unit = shown.kind === "list" ? "item" : "field";
  return (
    <div className={shown.kind === "list" ? "space-y-1" : undefined}>
      {pieces.map((piece) =>
        piece.kind === "gap" ? (
          <GapButton key={keyOf(piece)} gap={piece} unit={unit} fill={fill} />
        ) : (
          <EntryView key={keyOf(piece)} shown={piece} source={source} />
        ),
      )}
    </div>
  );
}

function cellIn({ value }: Entry, column: string): Entry | undefined {
  const pieces = isCollection(value) ? value.pieces : [];
  return pieces.filter((piece) => piece.kind === "entry").find(({ key }) => key === column);
}

function TableView({ shown, source, columns }: Props<ShownCollection> & { columns: string[] }) {
  const [pieces, fill] = usePieces<Entry>(shown, source);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div tabIndex={0} className="overflow-x-auto">
      <table className="wrap-break-word text-left [&_:is(td,th)]:py-0.5 [&_:is(td,th)]:pr-4">
        <thead className="text-muted">
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col" className="font-normal">
                {visibleText(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="align-top">
          {pieces.map((piece) => (
            <tr key={keyOf(piece)} className="border-t">
              {piece.kind === "gap" ? (
                <td colSpan={columns.length}>
                  <GapButton gap={piece} unit="row" fill={fill} />
                </td>
              ) : (
                columns.map((column) => {
                  const cell = cellIn(piece, column);
                  return (
                    <td key={column}>{cell && <EntryValue shown={cell} source={source} />}</td>
                  );
                })
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function ShownValue({ shown, source }: Props<Shown>) {
  if (shown.kind === "literal") return <span className="text-accent">{shown.text}</span>;
  if (shown.kind === "text") return <TextView shown={shown} source={source} />;
  if (shown.kind === "binary") {
    return (
      <span className="inline-flex items-center gap-1 font-sans text-muted">
        <Paperclip aria-hidden className="size-3" />
        {visibleText(shown.mediaType ?? "Binary data")}, {formatBytes(shown.bytes)}
      </span>
    );
  }
  if (shown.columns) return <TableView shown={shown} source={source} columns={shown.columns} />;
  return <CollectionView shown={shown} source={source} />;
}
