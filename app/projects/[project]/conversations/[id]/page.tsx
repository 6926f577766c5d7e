import type { Metadata } from "next";
import { notFound, redirect } from "next/navigation";
import { requireProject } from "@/app/_access/session";
import { ConversationHeader } from "@/components/conversations/conversation-header";
import { GradeHistory } from "@/components/conversations/grade/grade-history";
import { GradePanel } from "@/components/conversations/grade/grade-panel";
import { StoryView } from "@/components/conversations/story/story-view";
import { LabelPanel } from "@/components/review/label-panel";
import { findConversation } from "@/lib/analytics/conversation-detail";
import { explainConversation } from "@/lib/analytics/conversation-page";
import { parseFilters, projectHref, type SearchParams } from "@/lib/analytics/filters";
import { loadConversationLabels } from "@/lib/calibration/picked-labels";

export const metadata: Metadata = { title: "Conversation" };

interface Props {
  params: Promise<{ project: string; id: string }>;
  searchParams: Promise<SearchParams>;
}

export default async function ConversationPage({ params, searchParams }: Props) {
  const { project: slug, id } = await params;
  const { db, user, project } = await requireProject(slug);
  const filters = parseFilters(await searchParams);
  const detail = await findConversation(db, project.id, id);
  if (!detail) notFound();
  const liveId = detail.conversation.id;
  if (liveId !== id) redirect(projectHref(project.slug, `conversations/${liveId}`, filters));

  const { conversation, story, grade, judge, revisions } = await explainConversation(
    db,
    project.id,
    detail,
  );
  const labels = await loadConversationLabels(db, project.id, conversation);
  return (
    <>
      <ConversationHeader project={project} conversation={conversation} filters={filters} />
      <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="space-y-4 xl:sticky xl:top-4 xl:order-last xl:max-h-[calc(100dvh-2rem)] xl:overflow-y-auto">
          <GradePanel project={project} conversation={conversation} grade={grade} judge={judge} />
          <LabelPanel
            project={project}
            user={user}
            revisionId={conversation.revisionId}
            labels={labels}
          />
          <GradeHistory project={project} conversation={conversation} revisions={revisions} />
        </div>
        <StoryView key={conversation.revisionId} projectSlug={project.slug} story={story} />
      </div>
    </>
  );
}
