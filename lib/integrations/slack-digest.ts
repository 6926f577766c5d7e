import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import type { Day } from "@/lib/filters/days";
import type { Config } from "@/lib/runtime/config";
import { lastWholeWeek, loadDigest } from "@/lib/screens/tools/weekly-digest";
import { formatDayRange } from "@/lib/util/format";
import { dashboardUrl } from "./links";
import { sendToSlack, slackLink, slackText } from "./slack";

/** Sends last week's digest, unless that is the week which was told. Returns its first day. */
export async function sendDigest(
  db: Database,
  project: Project,
  config: Config,
  toldWeek: Day | null,
): Promise<Day> {
  const week = lastWholeWeek(project);
  const { items } = week.from === toldWeek ? { items: [] } : await loadDigest(db, project, week);
  if (items.length === 0) return week.from;

  await sendToSlack(config, {
    heading: `Worth an hour in ${project.name}, ${formatDayRange(week.from, week.to)}`,
    sections: items.map(({ reason, title, detail, path }) => {
      const link = slackLink(dashboardUrl(config, project.slug, path), title);
      return `*${reason}:* ${link}\n${slackText(detail, 600)}`;
    }),
  });
  return week.from;
}
