import type { ReactNode } from "react";
import { Count, type Tallied } from "@/components/charts/count";
import { Drill } from "@/components/charts/drill";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { STAGE_COLORS, tint } from "@/components/ui/colors";
import { Term } from "@/components/ui/term";
import { type FunnelStep, funnelOf, resultsPast } from "@/lib/counts/funnel";
import { decidedIn, isSmallSample, unservedIn, unstagedIn } from "@/lib/counts/rates";
import { weighted } from "@/lib/counts/tally";
import type { Stage } from "@/lib/model/results";
import { STAGE_LABELS, STAGE_QUESTIONS } from "@/lib/model/stages";
import { formatCount } from "@/lib/util/format";

const TITLE = "Where the loop breaks";
const PLOT = "flex h-28 flex-col justify-end gap-px";
const THROUGH_FILL = tint("var(--color-muted)", 0.22);

interface StepProps {
  title: ReactNode;
  question: string;
  plot: ReactNode;
  children: ReactNode;
}

function Step({ title, question, plot, children }: StepProps) {
  return (
    <>
      <h3 className="font-medium">{title}</h3>
      <p className="mb-2 text-muted text-xs">{question}</p>
      {plot}
      <div className="mt-2 text-muted text-xs">{children}</div>
    </>
  );
}

function Unobservable({ title, question }: { title: ReactNode; question: string }) {
  const plot = (
    <div className="grid h-28 place-items-center rounded-xs border border-line-strong border-dashed text-muted text-xs">
      Not observable
    </div>
  );
  return (
    <Step title={title} question={question} plot={plot}>
      Before any call arrives
    </Step>
  );
}

interface StageStepProps extends Tallied {
  stage: Stage;
  children: ReactNode;
}

function StageStep({ slice, tally, stage, children }: StageStepProps) {
  const all = weighted(tally);
  const step = funnelOf(all).find((each) => each.stage === stage);
  const through = step ? step.reached - step.lost : 0;
  const heightOf = (count: number) => `${(100 * count) / Math.max(decidedIn(all), 1)}%`;
  const plot = (
    <div aria-hidden className={cn(PLOT, "border-b", isSmallSample(tally) && "opacity-45")}>
      {tally[stage] > 0 && (
        <div
          className="min-h-0.5 rounded-xs"
          style={{ height: heightOf(all[stage]), backgroundColor: STAGE_COLORS[stage] }}
        />
      )}
      <div
        className="rounded-t-xs"
        style={{ height: heightOf(through), backgroundColor: THROUGH_FILL }}
      />
    </div>
  );
  return (
    <Step
      title={<Term name={`stage_${stage}`}>{STAGE_LABELS[stage]}</Term>}
      question={STAGE_QUESTIONS[stage]}
      plot={plot}
    >
      <Drill
        slice={slice}
        only={{ stage }}
        count={tally[stage]}
        className="block w-fit font-semibold text-sm"
        style={tally[stage] > 0 ? { color: STAGE_COLORS[stage] } : undefined}
      >
        {formatCount(tally[stage])} failed
      </Drill>
      {children}
    </Step>
  );
}

function LoopStep({ step: { stage, reached, lost }, ...props }: Tallied & { step: FunnelStep }) {
  const through = reached - lost;
  return (
    <StageStep {...props} stage={stage}>
      <Drill slice={props.slice} only={{ result: resultsPast(stage) }} count={through}>
        {formatCount(through)} of {formatCount(reached)} got through
      </Drill>
    </StageStep>
  );
}

// The steps share their rows, so that a question that wraps does not push one bar below the rest.
const STEP = "row-span-4 mb-4 grid grid-rows-subgrid lg:mb-0";

export function FunnelCard(props: Tallied) {
  const { tally } = props;
  if (decidedIn(tally) === 0 || (unservedIn(tally) > 0 && tally.fail === unstagedIn(tally))) {
    const advice =
      "A stage takes a verdict. With labels or a judge, this shows where users are lost.";
    return <Card title={TITLE} description={advice} />;
  }
  return (
    <Card
      title={TITLE}
      description={
        <>
          The <Count {...props} of="decided" noun="conversation" /> with a verdict, followed to the
          first <Term name="stage" /> that failed.
          {unstagedIn(tally) > 0 && (
            <>
              {" "}
              It leaves out{" "}
              <Drill
                slice={props.slice}
                only={{ stage: null }}
                count={unstagedIn(tally)}
                className="link"
              />{" "}
              whose label names no stage.
            </>
          )}
          {tally.likely_failed > 0 && (
            <>
              {" "}
              Another <Count {...props} of="likely_failed" className="link" /> likely failed, at
              stages that are not known.
            </>
          )}
        </>
      }
    >
      <ol className="grid grid-cols-2 gap-x-3 sm:grid-cols-4 lg:grid-cols-[repeat(6,1fr)_1.15fr]">
        <li className={STEP}>
          <Unobservable
            title={<Term name="stage_connection">Connection</Term>}
            question="Did the client reach the server?"
          />
        </li>
        <li className={STEP}>
          <Unobservable
            title={<Term name="stage_discovery">Discovery</Term>}
            question="Did the agent see the tools?"
          />
        </li>
        {funnelOf(tally).map((step) => (
          <li key={step.stage} className={STEP}>
            <LoopStep {...props} step={step} />
          </li>
        ))}
        <li className={cn(STEP, "lg:ml-2 lg:border-l lg:pl-5")}>
          <StageStep {...props} stage="unmet_demand">
            Outside the loop
          </StageStep>
        </li>
      </ol>
    </Card>
  );
}
