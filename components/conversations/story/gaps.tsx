import { UnfoldVertical } from "lucide-react";
import { useState } from "react";
import type { Entry, Gap, Path, Run } from "@/lib/screens/conversation/story/shown";
import { plural } from "@/lib/util/text";
import { fetchPieces, type PartSource, useLoading } from "./call-source";

type Fill = (gap: Gap) => Promise<void>;

/** The pieces of a text or collection, and a way to put in a gap's place what it left out. */
export function usePieces<Piece extends Run | Entry>(
  shown: { path: Path; pieces: (Piece | Gap)[] },
  source: PartSource,
): [(Piece | Gap)[], Fill] {
  const [pieces, setPieces] = useState(shown.pieces);

  async function fill(gap: Gap): Promise<void> {
    const more = await fetchPieces<Piece | Gap>(source, shown.path, gap);
    setPieces((current) => current.flatMap((piece) => (piece === gap ? more : [piece])));
  }
  return [pieces, fill];
}

/** A gap is known by its end, which stays as it shrinks, so that its button keeps the focus. */
export function keyOf(piece: Run | Entry | Gap): string {
  return piece.kind === "gap" ? `to ${piece.to}` : `from ${piece.from}`;
}

export function GapButton({ gap, unit, fill }: { gap: Gap; unit: string; fill: Fill }) {
  const { busy, problem, run } = useLoading();
  return (
    <span className="my-1 block whitespace-normal font-sans text-xs">
      <button
        type="button"
        aria-busy={busy}
        onClick={() => run(() => fill(gap))}
        className="inline-flex min-h-6 items-center gap-1.5 rounded border border-line-strong border-dashed px-2 text-left text-muted hover:text-ink aria-busy:opacity-60"
      >
        <UnfoldVertical aria-hidden className="size-3 shrink-0" />
        {plural(gap.to - gap.from, unit)} left out of this preview. Show more
      </button>
      <Problem message={problem} />
    </span>
  );
}

export function Problem({ message }: { message: string | null }) {
  if (message === null) return null;
  return (
    <span role="alert" className="block text-danger text-xs">
      That did not load. {message} Try again.
    </span>
  );
}
