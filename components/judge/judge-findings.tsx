import { Check, X } from "lucide-react";
import { Section } from "@/components/conversations/grade/grade-basis";
import { visibleText } from "@/components/conversations/visible-text";
import type { AskPart, JudgeFindings } from "@/lib/model/judge";
import { describeReading } from "./describe-reading";

function Part({ part: { text, major, served } }: { part: AskPart }) {
  const Icon = served ? Check : X;
  return (
    <li className="flex gap-1.5">
      <Icon
        role="img"
        aria-label={served ? "Served" : "Not served"}
        className={`mt-0.75 size-3.5 shrink-0 ${served ? "text-pass" : "text-fail"}`}
      />
      <span>
        {visibleText(text)}
        {!major && <span className="text-muted"> (minor)</span>}
      </span>
    </li>
  );
}

/** What the judge said besides its result and reason, and what it had before it. */
export function Findings({ findings: { parts, missing, howRead } }: { findings: JudgeFindings }) {
  return (
    <>
      {parts.length > 0 && (
        <Section title="Parts of the ask">
          <ul className="space-y-1">
            {parts.map((part, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a model may list one part twice.
              <Part key={index} part={part} />
            ))}
          </ul>
        </Section>
      )}
      {missing && <Section title="What was missing">{visibleText(missing)}</Section>}
      <Section title="How the judge read it">{describeReading(howRead).join(" ")}</Section>
    </>
  );
}
