import type { RejectionGroup } from "@/lib/model/imports";
import { describeRejections } from "@/lib/readers/rejections";

export function DoubtList({ texts }: { texts: readonly string[] }) {
  if (texts.length === 0) return null;
  return (
    <ul aria-label="Warnings" className="mt-1 flex flex-col gap-0.5 text-xs">
      {texts.map((text) => (
        <li key={text} className="wrap-anywhere">
          {text}
        </li>
      ))}
    </ul>
  );
}

interface RejectionListProps {
  rejections: readonly RejectionGroup[];
  rejected: number;
}

export function RejectionList({ rejections, rejected }: RejectionListProps) {
  if (rejected === 0) return null;
  return (
    <ul aria-label="Rejected records" className="mt-1 flex flex-col gap-0.5 text-xs">
      {describeRejections(rejections, rejected).map((text) => (
        <li key={text} className="wrap-anywhere first-letter:uppercase">
          {text}
        </li>
      ))}
    </ul>
  );
}
