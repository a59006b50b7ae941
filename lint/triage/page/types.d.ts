// What lint/triage/view writes. None of it is a stored format.

type Answer = "accepted" | "confirmed" | "deferred";
type Standing = Answer | "open" | "fixed";

interface Verdict {
  verdict: Answer;
  reason: string;
  by: string;
  at: string;
}

interface Item {
  id: string;
  rule: string;
  severity: "error" | "warning" | "note";
  score: number;
  message: string;
  subject: string;
  path: string;
  line: number;
  verdict?: Verdict;
  lapsed?: Verdict;
  records: number[]; // those blamed, as indexes into the records view
  facets: number[][]; // by facet, indexes into its values
  fixed?: boolean; // set by the page
}

interface QueueView {
  verdictFile: string;
  files: string[];
  records: number;
  notices: string[];
  rules: Record<string, { summary: string; manual: string; score: string }>;
  items: Item[];
  facets: { name: string; values: string[] }[];
}

type RowCell = [field: string, text: string, mark: "" | "blamed" | "cited", header: string];

interface Row {
  path: string;
  line: number;
  blamed: boolean;
  cells: RowCell[];
  quote: string[]; // plain and marked parts in turn
}

interface Point {
  x: number;
  y: number;
  line?: number;
  odd?: boolean;
}

interface Plot {
  kind: "group" | "series" | "ceiling";
  measure?: string;
  unit?: string;
  axis?: string;
  reference: number;
  summary: string;
  points: Point[];
  peers: Point[][];
}

interface Remedy {
  count: number;
  line: number;
  safe: boolean;
  field?: string; // none: the row is removed
  from?: string;
  to?: string;
  refusal?: string;
}

interface Excerpt {
  path: string;
  line: number;
  message: string;
  parts: string[];
}

interface CaseView {
  label: string;
  help: string;
  snippet: string;
  count: number;
  rows: Row[];
  excerpts: Excerpt[];
  plot?: Plot;
  fix?: Remedy;
}

type Run = [first: number, cells: number[]];

interface ColumnView {
  name: string;
  role: "facet" | "configuration" | "measurement" | "provenance" | "place";
  unit: string;
  numeric: boolean;
  texts: string[];
  runs: Run[];
}

interface RecordsView {
  size: number;
  lines: Run[]; // 0 for a record that mirrors another
  columns: ColumnView[];
}

// The page's own.

type Child = Node | string | null | undefined | false | Child[];
type Attributes = Record<string, string | number | boolean | undefined>;

interface RecordColumn extends ColumnView {
  cells: Uint32Array;
}

interface Records {
  all: number[];
  lines: Uint32Array;
  columns: RecordColumn[];
}

interface Scale {
  (value: number): number;
  ticks: number[];
}
