import { PlainTable } from "@/components/charts/plain-table";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Term } from "@/components/ui/term";
import { rawRateOf } from "@/lib/calibration/corrected";
import { formatRange } from "@/lib/counts/wording";
import type { RoundFigures } from "@/lib/screens/calibration/calibration-page";
import { formatDayRange, formatPercent, NO_VALUE } from "@/lib/util/format";
import { IntervalBar } from "./interval-bar";
import { setHref } from "./label-link";
import { formatKappa, setName } from "./wording";

function Corrected({ measured, set }: RoundFigures) {
  if (!measured) return NO_VALUE;
  return (
    <>
      <span className="whitespace-nowrap">
        {formatPercent(measured.rate)}{" "}
        <span className="text-muted text-xs">{formatRange(measured)}</span>
      </span>
      <IntervalBar measured={measured} raw={rawRateOf(set.round.sizes)} />
    </>
  );
}

export function HistoryCard({ slug, history }: { slug: string; history: RoundFigures[] }) {
  return (
    <Card title="Over time" description="Each round, with the grader as it was then.">
      <PlainTable
        label="Rounds"
        rows={history}
        rowKey={({ set }) => set.key}
        columns={[
          {
            header: "Round",
            cell: ({ set }) => (
              <>
                <Link href={setHref({ slug, setKey: set.key })} className="link">
                  {setName(set)}
                </Link>
                <span className="block font-normal text-muted text-xs">
                  {formatDayRange(set.round.from, set.round.to)}, version {set.round.graderVersion}
                </span>
              </>
            ),
          },
          { header: "Labels", cell: ({ set }) => set.counted.length },
          {
            header: <Term name="raw_rate">Raw</Term>,
            cell: ({ set }) => formatPercent(rawRateOf(set.round.sizes)),
          },
          {
            header: <Term name="corrected_rate">Corrected</Term>,
            cell: (figures) => <Corrected {...figures} />,
          },
          {
            header: <Term name="agreement">Agree</Term>,
            cell: ({ agreement }) => formatPercent(agreement.agreed?.share ?? null),
          },
          {
            header: <Term name="kappa">Kappa</Term>,
            cell: ({ agreement }) => formatKappa(agreement.kappa),
          },
        ]}
      />
    </Card>
  );
}
