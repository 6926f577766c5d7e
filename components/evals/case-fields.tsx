import { addCaseAction } from "@/actions/evals";
import { FormDialog } from "@/components/access/form-dialog";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import { MAX_ASK_LENGTH } from "@/lib/evals/case-input";
import { type Expectation, NO_EXPECTATION } from "@/lib/model/evals";
import { type Json, stringifyJson } from "@/lib/util/json";

export function ExpectationFields({ expectation }: { expectation: Expectation }) {
  const { contains, excludes, filled, rows, tool, typed = [], maxBytes } = expectation;
  const types = typed.map((each) => `${each.field}: ${each.types.join(" or ")}`);
  return (
    <>
      <Field label="The answer holds" hint="One passage to a line. Case and spacing do not matter.">
        <Textarea name="contains" rows={2} defaultValue={contains.join("\n")} />
      </Field>
      <div className="grid grid-cols-2 gap-4">
        <Field label="It does not hold">
          <Textarea name="excludes" rows={2} defaultValue={excludes.join("\n")} />
        </Field>
        <Field label="Fields that are filled in">
          <Textarea name="filled" rows={2} defaultValue={filled.join("\n")} />
        </Field>
        <Field label="Types of fields" hint="One to a line, such as row_count: number">
          <Textarea name="typed" rows={2} defaultValue={types.join("\n")} />
        </Field>
        <Field label="Largest output, in bytes">
          <Input name="maxBytes" type="number" min={1} defaultValue={maxBytes ?? ""} />
        </Field>
        <Field label="Fewest rows">
          <Input name="rows" type="number" min={1} defaultValue={rows ?? ""} />
        </Field>
        <Field label="Tool that a model must choose">
          <Input name="chosenTool" defaultValue={tool ?? ""} />
        </Field>
      </div>
    </>
  );
}

export interface CaseDraft {
  ask?: string;
  server?: string | null;
  call?: { id: string; tool: string; arguments: Json };
  answer?: string;
}

const WORDING = {
  known_answer: {
    title: "Add a known answer",
    description:
      "A question whose answer an expert has verified. Nothing else catches an answer that is confident and wrong.",
    ask: "Question",
    tool: "Leave it empty, and only a model can run the case.",
  },
  probe: {
    title: "Add a contract probe",
    description: "A call that must never come back empty or fail on the live server.",
    ask: "Name",
    tool: undefined,
  },
};

interface AddCaseProps {
  slug: string;
  kind: keyof typeof WORDING;
  draft?: CaseDraft;
}

export function AddCase({ slug, kind, draft = {} }: AddCaseProps) {
  const { title, description, ask, tool } = WORDING[kind];
  const expectation = { ...NO_EXPECTATION, contains: draft.answer ? [draft.answer] : [] };
  return (
    <FormDialog
      title={title}
      description={description}
      opener={title}
      className="max-w-xl"
      action={addCaseAction.bind(null, slug)}
      submitLabel="Add"
    >
      <input type="hidden" name="kind" value={kind} />
      {draft.call && <input type="hidden" name="callId" value={draft.call.id} />}
      <Field label={ask}>
        <Input name="ask" required maxLength={MAX_ASK_LENGTH} defaultValue={draft.ask} />
      </Field>
      <div className="grid grid-cols-2 gap-4">
        <Field label="Tool to call" hint={tool}>
          <Input name="tool" required={kind === "probe"} defaultValue={draft.call?.tool} />
        </Field>
        <Field label="Server" hint="Only if the project has several.">
          <Input name="server" defaultValue={draft.server ?? ""} />
        </Field>
      </div>
      <Field label="Arguments, as JSON">
        <Textarea
          name="arguments"
          rows={2}
          className="font-mono"
          defaultValue={draft.call && stringifyJson(draft.call.arguments ?? {})}
        />
      </Field>
      <ExpectationFields expectation={expectation} />
    </FormDialog>
  );
}
