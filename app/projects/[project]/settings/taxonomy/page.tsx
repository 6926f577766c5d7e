import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import { SettingsSection } from "@/components/settings/settings-section";
import { KeepFresh } from "@/components/shell/keep-fresh";
import { Coverage } from "@/components/taxonomy/coverage";
import { AddIntent } from "@/components/taxonomy/intent-controls";
import { OutcomeList } from "@/components/taxonomy/outcome-list";
import { ProposalList } from "@/components/taxonomy/proposal-list";
import { Notice } from "@/components/ui/notice";
import { roleAllows } from "@/lib/model/roles";
import { loadTaxonomyOverview } from "@/lib/taxonomy/editing/load-overview";
import { plural } from "@/lib/util/text";

export const metadata: Metadata = { title: "Taxonomy" };

export default async function TaxonomyPage({ params }: { params: Promise<{ project: string }> }) {
  const { db, user, project } = await requireProject((await params).project);
  const { slug } = project;
  const { intents, proposals, due, ...coverage } = await loadTaxonomyOverview(db, project.id);
  const editor = roleAllows(user.role, "member") ? { slug, intents } : null;
  return (
    <>
      <SettingsSection
        title="Proposals"
        description="New intents that recurring asks, or the judge, call for."
      >
        <ProposalList slug={slug} proposals={proposals} editor={editor} />
      </SettingsSection>
      <SettingsSection
        title="Outcomes and intents"
        description="They grow from this project's asks and the tools that finish its jobs. An edit applies to past conversations too."
      >
        <div className="flex flex-wrap items-center justify-between gap-3">
          <Coverage slug={slug} {...coverage} />
          {editor && <AddIntent editor={editor} />}
        </div>
        {due > 0 && (
          <Notice>
            Classifying {plural(due, "conversation")}. The counts will follow.
            <KeepFresh />
          </Notice>
        )}
        <OutcomeList slug={slug} intents={intents} editor={editor} />
      </SettingsSection>
    </>
  );
}
