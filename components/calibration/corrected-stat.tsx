import { Stat } from "@/components/charts/stat";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Term } from "@/components/ui/term";
import { formatRange } from "@/lib/counts/wording";
import type { CorrectedRate } from "@/lib/screens/calibration/corrected-rate";
import { formatDayRange, formatPercent } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { IntervalScale } from "./interval-bar";
import { setHref } from "./label-link";

interface CorrectedStatProps {
  slug: string;
  corrected: CorrectedRate;
  /** The grader's figure for the same conversations. */
  raw: number | null;
}

export function CorrectedStat({ slug, corrected, raw }: CorrectedStatProps) {
  const { rate, labels, round, from, to, simulated } = corrected;
  const address = { slug, setKey: `round-${round}` };
  return (
    <Stat
      label={
        <span className="flex flex-wrap items-center gap-2">
          <Term name="corrected_rate">Corrected satisfaction</Term>
          {simulated && <Badge tone="warning">Simulated labels</Badge>}
        </span>
      }
      figure={
        <Link href={setHref(address)} className="rounded-xs hover:underline">
          {formatPercent(rate)}{" "}
          <span className="font-normal text-muted text-xl">{formatRange(corrected)}</span>
        </Link>
      }
      basis={
        <>
          With its 95% <Term name="interval" />, from{" "}
          <Link href={setHref(address, { show: "labelled" })} className="link">
            {plural(labels, simulated ? "simulated label" : "label")}
          </Link>{" "}
          on {formatDayRange(from, to)}.
        </>
      }
    >
      <IntervalScale measured={corrected} raw={raw} />
    </Stat>
  );
}
