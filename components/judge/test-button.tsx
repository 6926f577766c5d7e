"use client";

import { useState } from "react";
import { testJudgeAction } from "@/actions/judge";
import { ActionButton } from "@/components/access/action-button";
import { Notice } from "@/components/ui/notice";
import type { JudgeTest } from "@/lib/judge/test-judge";
import { RESULT_TABLE } from "@/lib/model/results";
import { formatDuration } from "@/lib/util/format";
import { plural } from "@/lib/util/text";

function Outcome({ model, result, reason, tokens, milliseconds }: JudgeTest) {
  const isRight = result === "resolved";
  return (
    <Notice tone={isRight ? "success" : "warning"} className="basis-full">
      {model} graded a made-up conversation as “{RESULT_TABLE[result].label}”, in{" "}
      {formatDuration(milliseconds)} and {plural(tokens, "token")}. {reason}
      {!isRight && " It is plainly resolved, so try a stronger model."}
    </Notice>
  );
}

export function TestButton({ slug }: { slug: string }) {
  const [test, setTest] = useState<JudgeTest | null>(null);

  async function runTest() {
    setTest(null);
    const result = await testJudgeAction(slug);
    if (result.ok) setTest(result.value);
    return result;
  }

  return (
    <div className="flex flex-wrap gap-2">
      <ActionButton action={runTest}>Test the judge</ActionButton>
      {test && <Outcome {...test} />}
    </div>
  );
}
