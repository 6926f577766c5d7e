import { Link } from "@/components/ui/link";
import { projectHref } from "@/lib/filters/filters";
import type { ExampleAsk } from "@/lib/model/taxonomy";

/** They open in a new tab, so that an edit under way is not lost. */
export function ExampleAsks({ slug, examples }: { slug: string; examples: ExampleAsk[] }) {
  return examples.map(({ conversationId, ask }) => (
    <Link
      key={conversationId}
      href={projectHref(slug, `conversations/${conversationId}`)}
      target="_blank"
      className="block truncate py-1 text-muted text-xs hover:text-ink hover:underline"
    >
      {ask ? `“${ask}”` : "A conversation with no ask"}
    </Link>
  ));
}
