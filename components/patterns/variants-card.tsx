import { Drill } from "@/components/charts/drill";
import { PlainTable } from "@/components/charts/plain-table";
import { visibleText } from "@/components/conversations/visible-text";
import { Card } from "@/components/ui/card";
import type { Variant } from "@/lib/fixes/evidence";
import { sliceOf } from "./links";
import type { PatternProps } from "./pattern-header";
import { SplitDialog } from "./split-dialog";

function labelOf({ tool, wording }: Variant): string {
  const label = [tool, wording].filter((part) => part !== null).join(": ");
  return visibleText(label || "No wording");
}

export function VariantsCard(props: PatternProps & { variants: Variant[] }) {
  const { slice, pattern, canEdit, variants } = props;
  if (variants.length < 2) return null;
  const choices = variants.map((variant) => ({ id: variant.id, label: labelOf(variant) }));
  return (
    <Card
      title="Variants"
      description="The tools and wordings that were taken for one cause, without ids, numbers and names."
      actions={canEdit && <SplitDialog slice={slice} id={pattern.id} variants={choices} />}
    >
      <PlainTable
        label="Variants"
        rows={variants}
        rowKey={(variant) => variant.id}
        columns={[
          { header: "Variant", cell: labelOf },
          {
            header: "Conversations",
            cell: ({ id, conversations }) => (
              <Drill slice={sliceOf(slice, id)} count={conversations} />
            ),
          },
        ]}
      />
    </Card>
  );
}
