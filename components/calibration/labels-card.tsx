import Link from "next/link";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { Project } from "@/db/schema/projects";
import {
  LABELS_PER_PAGE,
  type LabelList,
  type LabelView,
  type Shown,
} from "@/lib/screens/calibration/label-list";
import { formatCount } from "@/lib/util/format";
import { type SetAddress, setHref } from "./label-link";
import { LabelRow } from "./label-row";
import { TabLink } from "./tab-link";
import { SLICE_LABELS } from "./wording";

const TITLES: Record<Shown, string> = {
  disagreements: "Disagreements",
  false_passes: "False passes",
  false_fails: "False fails",
  compared: "Labels with a grade",
  labelled: "All labels",
  second_opinions: "Labelled twice",
  flagged: "The pipeline is wrong",
};

const TABS: Shown[] = ["disagreements", "labelled", "flagged"];

function describeNarrowing({ slice, label, grade, stratum }: LabelView): string {
  const terms = [
    slice !== "all" && SLICE_LABELS[slice],
    label && `Labelled ${label}`,
    grade && `Graded ${grade}`,
    stratum && `Graded ${stratum} at the draw`,
  ];
  return terms.filter(Boolean).join(" · ");
}

interface LabelsCardProps {
  project: Project;
  address: SetAddress;
  view: LabelView;
  list: LabelList;
  mayTeach: boolean;
}

export function LabelsCard({ project, address, view, list, mayTeach }: LabelsCardProps) {
  const { total, page, rows } = list;
  const pages = Math.ceil(total / LABELS_PER_PAGE);
  const turn = (to: number, name: string) => (
    <Button asChild size="sm">
      <Link href={setHref(address, { ...view, page: to })} prefetch={false}>
        {name}
      </Link>
    </Button>
  );
  return (
    <Card
      id="labels"
      className="scroll-mt-4"
      title={`${TITLES[view.show]} (${formatCount(total)})`}
      description={describeNarrowing(view)}
      actions={TABS.map((show) => (
        <TabLink key={show} href={setHref(address, { show })} current={show === view.show}>
          {TITLES[show]}
        </TabLink>
      ))}
    >
      {total === 0 && <p className="text-muted">There are none among these labels.</p>}
      <ul>
        {rows.map((row) => (
          <LabelRow key={row.labelled.id} project={project} row={row} mayTeach={mayTeach} />
        ))}
      </ul>
      {pages > 1 && (
        <nav aria-label="Pages of labels" className="flex items-center gap-2 border-t pt-3">
          <span className="mr-auto text-muted">
            Page {page} of {pages}
          </span>
          {page > 1 && turn(page - 1, "Previous")}
          {page < pages && turn(page + 1, "Next")}
        </nav>
      )}
    </Card>
  );
}
