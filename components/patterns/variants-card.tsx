import { Drill } from "@/components/charts/drill";
import { PlainTable } from "@/components/charts/plain-table";
import { visibleText } from "@/components/conversations/visible-text";
import { Card } from "@/components/ui/card";
import type { Variant } from "@/lib/fixes/evidence";
import { labelVariants } from "@/lib/fixes/wording";
import { sliceOf } from "./links";
import type { PatternProps } from "./pattern-header";
import { SplitDialog } from "./split-dialog";

export function VariantsCard(props: PatternProps & { variants: Variant[] }) {
  const { slice, pattern, canEdit } = props;
  if (props.variants.length < 2) return null;
  const variants = labelVariants(props.variants);
  const choices = variants.map(({ id, label }) => ({ id, label: visibleText(label) }));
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
          { header: "Variant", cell: ({ label }) => visibleText(label) },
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
