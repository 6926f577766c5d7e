import { Check, CircleHelp, Contrast, type LucideIcon, Minus, X } from "lucide-react";
import { cn } from "@/components/ui/cn";
import { Term } from "@/components/ui/term";
import { type Result, type Stage, stageOf } from "@/lib/model/results";
import { STAGE_LABELS, STAGE_QUESTIONS } from "@/lib/model/stages";
import { type StageAnswer, stageAnswers } from "@/lib/screens/conversation/story/stage-answers";

const ANSWERS: Record<StageAnswer, { Icon: LucideIcon; label: string; color: string }> = {
  yes: { Icon: Check, label: "Yes", color: "text-pass" },
  partly: { Icon: Contrast, label: "Partly", color: "text-partial" },
  no: { Icon: X, label: "Broke here", color: "text-fail" },
  not_reached: { Icon: Minus, label: "Not reached", color: "text-muted" },
  unknown: { Icon: CircleHelp, label: "Not known", color: "text-muted" },
};

function Question({ stage, answer }: { stage: Stage; answer: StageAnswer }) {
  const { Icon, label, color } = ANSWERS[answer];
  return (
    <li
      className={cn("flex items-center gap-2 rounded-md px-2 py-1", answer === "no" && "bg-fail/8")}
    >
      <div className="min-w-0 flex-1">
        <div className="text-muted text-xs">
          <Term name={`stage_${stage}`}>{STAGE_LABELS[stage]}</Term>
        </div>
        {STAGE_QUESTIONS[stage]}
      </div>
      <span className={cn("flex shrink-0 items-center gap-1 font-medium text-xs", color)}>
        <Icon aria-hidden className="size-3.5" />
        {label}
      </span>
    </li>
  );
}

export function StageQuestions({ result }: { result: Result | null }) {
  return (
    <ol aria-label="Stages" className="-mx-2">
      {stageOf(result) === "unmet_demand" && <Question stage="unmet_demand" answer="no" />}
      {stageAnswers(result).map(({ stage, answer }) => (
        <Question key={stage} stage={stage} answer={answer} />
      ))}
    </ol>
  );
}
