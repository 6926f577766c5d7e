import { redirect } from "next/navigation";
import { currentUser } from "@/actions/access/session";
import { EntryPage } from "@/components/access/entry-page";
import { SignOutButton } from "@/components/access/sign-out-button";
import { listProjectsOf } from "@/lib/access/grants";
import { getDatabase } from "@/lib/runtime/database";

export default async function HomePage() {
  const user = await currentUser();
  if (!user) redirect("/sign-in");

  const [project] = await listProjectsOf(getDatabase(), user);
  if (project) redirect(`/projects/${project.slug}`);
  if (user.role === "admin") redirect("/projects/new");
  return (
    <EntryPage
      title="No projects yet"
      description="Ask an admin to create the first one, then reload this page."
      footer={<SignOutButton />}
    />
  );
}
