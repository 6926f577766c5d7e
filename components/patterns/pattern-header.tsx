import type { Slice } from "@/components/charts/slice";
import { visibleText } from "@/components/conversations/visible-text";
import { PageHeader } from "@/components/ui/page-header";
import type { FullPattern } from "@/lib/fixes/list-patterns";
import { PatternBadges } from "./badges";
import { EditDialog } from "./edit-dialog";
import { patternsHref } from "./links";
import { MergeDialog } from "./merge-dialog";

export interface PatternProps {
  slice: Slice;
  pattern: FullPattern;
  canEdit: boolean;
}

export function PatternHeader({ slice, pattern, canEdit }: PatternProps) {
  const { id, title, customTitle, whatToFix, owner, part, effort } = pattern;
  const editable = { id, title, customTitle, whatToFix, owner, part, effort };
  return (
    <PageHeader
      title={visibleText(title)}
      description={<PatternBadges pattern={pattern} />}
      back={{ label: "Patterns", href: patternsHref(slice) }}
      actions={
        canEdit && (
          <>
            <EditDialog slug={slice.slug} pattern={editable} />
            <MergeDialog slice={slice} id={id} />
          </>
        )
      }
    />
  );
}
