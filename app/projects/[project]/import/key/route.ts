import { jsonResponse, sessionRoute } from "@/app/_access/routes";
import { audit } from "@/lib/access/audit";
import { createKey, describeNewKey } from "@/lib/access/keys";

export const POST = sessionRoute("admin", async (_request, { db, user, project }) => {
  const { secret } = await createKey(db, project.id, { name: "Quick start", scopes: ["ingest"] });
  await audit(
    db,
    { projectId: project.id, actor: user.email },
    "keys",
    describeNewKey(secret, ["ingest"]),
  );
  return jsonResponse({ secret }, { status: 201 });
});
