// What lint/triage/view writes. None of it is a stored format.

type Answer = "accepted" | "confirmed" | "deferred";
type Standing = Answer | "open" | "fixed";

interface Verdict {
  verdict: Answer;
  reason: string;
  by: string;
  at: string;
}

interface Position {
  path: string;
  line: number; // in a workbook, the row of its sheet
  cell?: string; // in a workbook: Results!C14
}

interface CellPosition extends Position {
  offset: number; // in bytes of its file
}

interface Item extends Position {
  id: string;
  rule: string;
  severity: "error" | "warning" | "note";
  score: number;
  priority: number; // the queue is in this order
  otherPaths?: string[]; // of a folded one's members
  message: string;
  subject: string;
  stamp?: string; // of its rows and its verdict, as the server has them
  verdict?: Verdict;
  lapsed?: Verdict;
  lapsedMessage?: string;
  records: number[]; // those blamed, as indexes into the records view
  facets: number[][]; // by facet, indexes into its values
  fixed?: boolean; // set by the page
}

interface QueueView {
  verdictFile: string;
  revision: number;
  files: string[];
  records: number;
  notices: string[];
  rules: Record<string, { summary: string; manual: string; why: string; score: string }>;
  items: Item[];
  facets: { name: string; values: string[] }[];
}

type RowCell = [field: string, text: string, mark: "" | "blamed" | "cited", header: string, offset?: number];

interface Row extends Position {
  blamed: boolean;
  cells: RowCell[];
  quote: string[]; // plain and marked parts in turn
}

interface Point extends Partial<Position> {
  x: number;
  y: number;
  odd?: boolean;
}

interface Plot {
  kind: "group" | "series" | "ceiling" | "range";
  measure?: string;
  unit?: string;
  axis?: string;
  reference: number;
  summary: string;
  points: Point[];
  peers: Point[][];
}

interface Entry {
  text: string;
  mark: "" | "used" | "odd";
  earlier?: string; // before the change
  place?: CellPosition; // none for a label or a gap
}

interface Entries {
  headers: string[];
  cells: Entry[][]; // by row, each with its label first
}

interface Worked extends Entries {
  kind: "sum" | "grid" | "restatement" | "keys";
  reference: number;
  summary: string;
  unit?: string; // of those two, where a cell is written in another
}

interface Target extends CellPosition {
  header: string;
  text: string;
  worked: string; // what it should be, or ""
}

interface Effects {
  count: number;
  first: (Position & { rule: string; message: string })[];
}

// What a correction would do.
interface Trial {
  cleared: Effects;
  altered: Effects;
  caused: Effects;
  files: string[];
}

interface Remedy extends Position {
  count: number;
  safe: boolean;
  field?: string; // none: the row is removed
  from?: string;
  to?: string;
  refusal?: string;
}

interface Excerpt extends Position {
  message: string;
  parts: string[];
}

interface CaseView {
  label: string;
  help: string;
  doubts: string[]; // clauses
  snippet: string;
  count: number;
  rows: Row[];
  differing: string[]; // fields in which records that are not among the rows may differ
  isSample: boolean; // it has records that were not compared with these
  excerpts: Excerpt[];
  plot?: Plot;
  worked?: Worked;
  written?: Entries; // stands in for the rows
  fix?: Remedy;
  targets: Target[]; // the cells that can be corrected, the blamed first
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
  lines: Run[]; // 0 for a record that is counted in another file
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
