import {
  Building2,
  ClipboardCheck,
  FlaskConical,
  Gauge,
  Grid3x3,
  ListChecks,
  type LucideIcon,
  MessagesSquare,
  Scale,
  Settings,
  Upload,
  Wrench,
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
    group: "Calibrate",
    screens: [
      { label: "Review", path: "review", icon: ClipboardCheck },
      { label: "Calibration", path: "calibration", icon: Scale },
    ],
  },
  {
    group: "Improve",
    screens: [
      { label: "Patterns", path: "patterns", icon: ListChecks },
      { label: "Tools", path: "tools", icon: Wrench },
      { label: "Evals", path: "evals", icon: FlaskConical },
    ],
  },
  {
    group: "Project",
    screens: [
      { label: "Import", path: "import", icon: Upload },
      { label: "Settings", path: "settings", icon: Settings },
    ],
  },
];
