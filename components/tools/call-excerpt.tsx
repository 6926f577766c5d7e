import { nameText, visibleText } from "@/components/conversations/visible-text";
import type { ReadCall } from "@/lib/model/reading";
import { stringifyJson } from "@/lib/util/json";
import { truncate } from "@/lib/util/text";

export const excerpt = (text: string) => visibleText(truncate(text, 240));

export function CallExcerpt({ call }: { call: ReadCall }) {
  const sent = call.arguments ?? call.filters;
  return (
    <div className="wrap-anywhere space-y-1 rounded-md bg-subtle px-2.5 py-2 font-mono text-xs">
      {call.queryIntent && <p className="font-sans italic">{excerpt(call.queryIntent)}</p>}
      <p>
        {nameText(call.tool)}{" "}
        {sent !== null && <span className="text-muted">{excerpt(stringifyJson(sent))}</span>}
      </p>
      <p>
        →{" "}
        {excerpt(call.reading.text) ||
          (call.shape ? stringifyJson({ ...call.shape }) : "no output")}
      </p>
    </div>
  );
}
