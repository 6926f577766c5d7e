import { ActionForm, type FormAction } from "@/components/access/action-form";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { Period } from "@/lib/filters/days";

export function RoundForm({ action, period }: { action: FormAction; period: Period }) {
  return (
    <ActionForm action={action} submitLabel="Start the round">
      <div className="grid grid-cols-2 gap-3">
        <Field label="First day">
          <Input type="date" name="from" defaultValue={period.from} required />
        </Field>
        <Field label="Last day">
          <Input type="date" name="to" defaultValue={period.to} required />
        </Field>
      </div>
    </ActionForm>
  );
}
