import {
  Building2,
  Gauge,
  Grid3x3,
  ListChecks,
  type LucideIcon,
  MessagesSquare,
  Settings,
  Upload,
} from "lucide-react";

export interface Screen {
  label: string;
  /** Below /projects/[project]/. */
  path: string;
  icon: LucideIcon;
}

/** The sidebar, from top to bottom. */
export const NAVIGATION: { group: string; screens: Screen[] }[] = [
  {
    group: "Measure",
    screens: [
      { label: "Overview", path: "", icon: Gauge },
      { label: "Outcomes", path: "outcomes", icon: Grid3x3 },
      { label: "Customers", path: "customers", icon: Building2 },
      { label: "Conversations", path: "conversations", icon: MessagesSquare },
    ],
  },
  {
    group: "Improve",
    screens: [{ label: "Patterns", path: "patterns", icon: ListChecks }],
  },
  {
    group: "Project",
    screens: [
      { label: "Import", path: "import", icon: Upload },
      { label: "Settings", path: "settings", icon: Settings },
    ],
  },
];
