import { SearchX } from "lucide-react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { ButtonLink } from "@/components/ui/link";
import { projectHref } from "@/lib/filters/filters";
import type { Slice } from "./slice";

/** For a screen without conversations. `path` is the screen's own. */
export function NoMatches({ slice: { slug, filters }, path }: { slice: Slice; path: string }) {
  const filtered = Object.keys(filters).length > 0;
  return (
    <Card>
      <EmptyState
        icon={SearchX}
        title={filtered ? "No conversation matches these filters" : "No conversations yet"}
        action={
          <ButtonLink href={projectHref(slug, filtered ? path : "")}>
            {filtered ? "Clear the filters" : "Send the first calls"}
          </ButtonLink>
        }
      >
        {filtered
          ? `Try ${filters.q ? "fewer words, " : ""}a wider range of dates, or fewer filters.`
          : "Import a file of traces or connect a server, and this screen fills in."}
      </EmptyState>
    </Card>
  );
}
