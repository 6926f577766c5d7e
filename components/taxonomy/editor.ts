import type { ActionResult } from "@/actions/access/attempt";
import type { EditPreview, Intent, TaxonomyEdit } from "@/lib/model/taxonomy";

/** What every control that changes the taxonomy needs. */
export interface Editor {
  slug: string;
  intents: Intent[];
  preview(edit: TaxonomyEdit): Promise<ActionResult<EditPreview>>;
  save(edit: TaxonomyEdit): Promise<ActionResult>;
}
