import { create } from "xmlbuilder2";
import { sum } from "@/lib/util/collections";
import { printable } from "@/lib/util/text";
import { countWith, type FinishedRun } from "./run";

const ELEMENTS = { failed: "failure", error: "error", skipped: "skipped" };

export function asJunit(run: FinishedRun): string {
  const suite = create({ encoding: "UTF-8", invalidCharReplacement: "\uFFFD" }).ele("testsuite", {
    name: `Valueloop evals, run ${run.number}`,
    tests: run.results.length,
    failures: countWith(run, "failed"),
    errors: countWith(run, "error"),
    skipped: countWith(run, "skipped"),
  });
  for (const { case: id, title, kind, status, reason, attempts } of run.results) {
    const testcase = suite.ele("testcase", {
      classname: kind,
      // Two customers may have asked the same, and CI tells tests apart by name.
      name: `${printable(title)} (${id.slice(0, 8)})`,
      time: sum(attempts.map(({ milliseconds }) => milliseconds)) / 1000,
    });
    if (status !== "passed") testcase.ele(ELEMENTS[status], { message: printable(reason) });
  }
  return suite.end({ prettyPrint: true });
}
