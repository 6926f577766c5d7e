import { answersTo } from "@/app/_access/load";
import { keyRoute } from "@/app/_access/routes";
import { writeMetrics } from "@/lib/api/metrics";

export const GET = keyRoute("read", async (_request, { db, project }) => {
  const headers = { "Content-Type": "text/plain; version=0.0.4", "Cache-Control": "no-store" };
  return new Response(await writeMetrics(db, project, answersTo(project.id)), { headers });
});
