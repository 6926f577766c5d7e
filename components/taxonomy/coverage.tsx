import { Drill } from "@/components/charts/drill";
import { Term } from "@/components/ui/term";
import { formatPercent } from "@/lib/util/format";
import { plural } from "@/lib/util/text";

interface CoverageProps {
  slug: string;
  total: number;
  unclassified: number;
}

export function Coverage({ slug, total, unclassified }: CoverageProps) {
  if (total === 0) {
    return <p className="text-muted">Import or send calls, and intents will grow from them.</p>;
  }
  const slice = { slug, filters: {} };
  return (
    <p>
      <Drill slice={slice} only={{ intent: null }} count={unclassified} className="font-semibold" />{" "}
      of {plural(total, "conversation")} {unclassified === 1 ? "is" : "are"}{" "}
      <Term name="unclassified" /> ({formatPercent(unclassified / total)}).
    </p>
  );
}
