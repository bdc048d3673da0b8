// The JSON that html.cpp writes, and the shapes that the page's scripts make from it.

interface ReportData {
  files: { path: string; text: string }[];
  sections: Section[];
}

interface Section {
  title: string;
  notes: string[];
  rows: Row[];
}

interface Row {
  name: string;
  verdict: string;
  tone: "bad" | "known" | "open" | "good";
  text: string;
  remarks: Remark[];
  stories: Story[];
}

/** An index into `files`, and a line counted from 1. */
interface Place {
  file: number;
  line: number;
}

interface Remark {
  text: string;
  doc: string;
  place: Place | null;
}

interface Story {
  headline: string;
  lanes: string[];
  steps: Step[];
  /** The position to which an endless run returns. */
  loop: number | null;
  /** The values at the start. Every cell that a step changes is among them. */
  variables: { owner: string; cells: { id: number; name: string; value: string }[] }[];
  links: Link[];
  remarks: Remark[];
}

interface Step {
  kind: "step" | "event" | "attempt";
  lane: string;
  text: string;
  accepted: boolean;
  committed: boolean;
  reason: string;
  faulty: boolean;
  changes: { id: number; value: string; text: string }[];
  place: Place | null;
}

interface Link {
  kind: "witness" | "grant" | "edge" | "member";
  subject: string;
  from: number;
  to: number;
  holds: boolean;
}

interface NotedLink extends Link {
  notes: HTMLElement[];
  classes: string[];
  rail: number;
}

interface CellView {
  element: HTMLElement;
  history: { position: number; value: string }[];
  /** With `changed`, what is on show, so that a step redraws only the cells that differ. */
  index?: number;
  changed?: boolean;
}

type Leaf = Node | string | false | 0 | null;
type Content = Leaf | Content[];
