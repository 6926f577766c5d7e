import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { Term } from "@/components/ui/term";
import type { Project } from "@/db/schema/projects";
import { type Role, roleAllows } from "@/lib/model/roles";
import { AskAnAdmin } from "./ask-an-admin";
import { CurlSnippet } from "./curl-snippet";

export function SendCall({
  project,
  role,
  title,
}: {
  project: Project;
  role: Role;
  title: string;
}) {
  const isAdmin = roleAllows(role, "admin");
  const description = (
    <>
      To be graded, a conversation needs the user's <Term name="ask" />, sent as{" "}
      <Code>user_query</Code>, and a <Code>response</Code>.
    </>
  );
  return (
    <Card title={title} description={description}>
      <div className="flex flex-col gap-3">
        <CurlSnippet slug={project.slug} canCreateKey={isAdmin} />
        {!isAdmin && (
          <AskAnAdmin>This needs an ingest key, which only an admin can create.</AskAnAdmin>
        )}
      </div>
    </Card>
  );
}
