import type { ReactNode } from "react";
import { Answer } from "@/components/charts/answer";
import { cn } from "@/components/ui/cn";
import { TabLink } from "@/components/ui/link-tabs";
import { Notice } from "@/components/ui/notice";
import type { SliceName } from "@/lib/calibration/label-sets";
import type { Calibration } from "@/lib/screens/calibration/calibration-page";
import { formatPercent } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { AgreementCard } from "./agreement-card";
import { HistoryCard } from "./history-card";
import { type SetAddress, setHref } from "./label-link";
import { MatrixCard } from "./matrix-card";
import { RoundHeadline } from "./round-headline";
import { StrataCard } from "./strata-card";
import { describeWarning, setName } from "./wording";

/** Older rounds are reached from the table of rounds. */
const ROUNDS_IN_TABS = 4;

interface ViewProps {
  address: SetAddress;
  calibration: Calibration;
}

function SetTabs({ address, calibration: { sets, chosen } }: ViewProps) {
  if (sets.length < 2) return null;
  const shown = sets.filter((set, index) => !set.round || index < ROUNDS_IN_TABS || set === chosen);
  return (
    <nav aria-label="Sets of labels" className="flex flex-wrap gap-1">
      {shown.map((set) => (
        <TabLink
          key={set.key}
          href={setHref({ ...address, setKey: set.key })}
          current={set === chosen}
        >
          {setName(set)}{" "}
          <span className="font-normal">· {plural(set.counted.length, "label")}</span>
        </TabLink>
      ))}
    </nav>
  );
}

function PickedAnswer({ chosen, agreement: { all } }: Calibration) {
  return (
    <Answer>
      Of these {plural(chosen.counted.length, "labelled conversation")}, the grader has decided{" "}
      {all.pairs}
      {all.agreed && `, and agrees on ${formatPercent(all.agreed.share)} of those`}. They give no
      corrected rate, which takes a round: a random sample that people label blind.
    </Answer>
  );
}

export function CalibrationView({
  slice,
  children,
  ...props
}: ViewProps & { slice: SliceName; children: ReactNode }) {
  const { address, calibration } = props;
  const { chosen, detail, agreement, history } = calibration;
  return (
    <>
      <SetTabs {...props} />
      {chosen.source === "simulated" && (
        <Notice tone="warning">
          These labels are simulated: no person gave them. They show how the method works. A round
          that people label takes their place.
        </Notice>
      )}
      {detail ? (
        <RoundHeadline slug={address.slug} detail={detail} />
      ) : (
        <PickedAnswer {...calibration} />
      )}
      {detail?.warnings.map((warning) => (
        <Notice key={warning.kind} tone="warning">
          {describeWarning(warning)}
        </Notice>
      ))}
      {children}
      {agreement.all.pairs === 0 ? (
        <AgreementCard {...props} />
      ) : (
        <div className="grid gap-4 xl:grid-cols-[3fr_2fr]">
          <AgreementCard {...props} />
          <MatrixCard address={address} slice={slice} agreement={agreement[slice]} />
        </div>
      )}
      {detail && (
        <div className={cn("grid gap-4", !detail.set.round.weekly && "xl:grid-cols-[3fr_2fr]")}>
          <HistoryCard slug={address.slug} history={history} />
          {!detail.set.round.weekly && <StrataCard address={address} set={detail.set} />}
        </div>
      )}
    </>
  );
}
