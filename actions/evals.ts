"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { addWrittenCase, editCase } from "@/lib/evals/add-case";
import { readExpectation, readWrittenCase } from "@/lib/evals/case-form";
import { confirmFailure, confirmPattern, noCaseError } from "@/lib/evals/confirm-failure";
import { RESULTS, type Result } from "@/lib/model/results";
import { validate } from "@/lib/readers/validate";
import { type ActionResult, attempt, textField } from "./access/attempt";
import { requireProject } from "./access/session";

export async function addCaseAction(slug: string, form: FormData): Promise<ActionResult<string>> {
  const { db, user, project } = await requireProject(slug, "member");
  refresh();
  return attempt(() => {
    const written = readWrittenCase((name) => textField(form, name));
    return addWrittenCase(db, project.id, written, user.email, textField(form, "callId") || null);
  });
}

export async function editExpectationAction(
  slug: string,
  id: string,
  form: FormData,
): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "member");
  refresh();
  return attempt(() => {
    const expectation = readExpectation((name) => textField(form, name));
    return editCase(db, project.id, id, { expectation });
  });
}

export async function retireCaseAction(
  slug: string,
  id: string,
  retired: boolean,
): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "member");
  refresh();
  return attempt(() => editCase(db, project.id, id, { retiredAt: retired ? new Date() : null }));
}

export async function confirmPatternAction(
  slug: string,
  id: string,
): Promise<ActionResult<string[]>> {
  const { db, user, project } = await requireProject(slug, "member");
  refresh();
  return attempt(async () => {
    const ids = await confirmPattern(db, project, id, user.email);
    if (ids.length === 0) throw noCaseError();
    return ids;
  });
}

export async function confirmFailureAction(
  slug: string,
  revisionId: string,
  result: Result | null,
): Promise<ActionResult<string>> {
  const { db, user, project } = await requireProject(slug, "member");
  refresh();
  return attempt(() => {
    const found = validate(z.enum(RESULTS).nullable(), result);
    return confirmFailure(db, project.id, { revisionId, result: found, author: user.email });
  });
}
