import type { ReactNode } from "react";
import { visibleText } from "@/components/conversations/visible-text";
import { Link } from "@/components/ui/link";
import { Term } from "@/components/ui/term";
import { Time } from "@/components/ui/time";
import type { Project } from "@/db/schema/projects";
import { projectHref } from "@/lib/filters/filters";
import type { WitnessLink } from "@/lib/screens/conversation/conversation-grades";
import type { ExplainedGrade } from "@/lib/screens/conversation/conversation-page";
import type { Citation } from "@/lib/screens/conversation/story/citations";
import { truncate } from "@/lib/util/text";

const LONGEST_QUOTE = 200;

export function Section({ title, children }: { title: ReactNode; children: ReactNode }) {
  return (
    <div className="wrap-anywhere border-t pt-3">
      <h3 className="mb-1 font-medium text-muted text-xs">{title}</h3>
      {children}
    </div>
  );
}

function CitationItem({ citation: { place, note, quote } }: { citation: Citation }) {
  return (
    <li>
      {/* A plain anchor: the browser then opens the call and marks the target, as Link would not. */}
      {place ? (
        <a href={`#${place.anchor}`} className="link">
          {place.label}
        </a>
      ) : (
        "In another conversation"
      )}
      : {visibleText(note)}
      {quote && (
        <div className="font-mono text-xs leading-5">
          <mark>{visibleText(truncate(quote, LONGEST_QUOTE))}</mark>
        </div>
      )}
    </li>
  );
}

function WitnessItem({ project, witness }: { project: Project; witness: WitnessLink }) {
  const href = projectHref(project.slug, `conversations/${witness.conversationId}`);
  return (
    <li>
      <Link href={href} className="link font-mono text-xs leading-6">
        {visibleText(witness.tool)}
      </Link>{" "}
      <Time value={witness.timestamp} timeZone={project.timeZone} className="text-muted text-xs" />
    </li>
  );
}

/** What a grade rests on, and who gave it. */
export function GradeBasis({ project, grade }: { project: Project; grade: ExplainedGrade }) {
  const versions = grade.catalogues.map(
    ({ server, version }) => `${visibleText(server ?? "any server")}, version ${version}`,
  );
  return (
    <>
      {grade.citations.length > 0 && (
        <Section title="Evidence">
          <ul className="space-y-2">
            {grade.citations.map((citation) => (
              <CitationItem key={JSON.stringify(citation)} citation={citation} />
            ))}
          </ul>
        </Section>
      )}
      {grade.witnesses.length > 0 && (
        <Section title={<Term name="witness">Witnesses</Term>}>
          <ul>
            {grade.witnesses.map((witness) => (
              <WitnessItem key={witness.callId} project={project} witness={witness} />
            ))}
          </ul>
        </Section>
      )}
      <div className="wrap-anywhere space-y-1 border-t pt-3 text-muted text-xs">
        <p>
          {grade.result ? "Graded" : "Left undecided"} by the <Term name={grade.gradedBy} />
          {grade.rule && ` (${grade.rule})`}, grader version {grade.graderVersion}, on{" "}
          <Time value={grade.createdAt} timeZone={project.timeZone} />.
        </p>
        <p>
          <Term name="catalogue">Catalogue</Term>: {versions.join("; ") || "none was known"}.
        </p>
      </div>
    </>
  );
}
