// What Python sends (see playback.py and web/component.py), and what the browser sends back.

export type Position = [x: number, y: number];
/** The score at (x, y) is a·x + b·y + c. */
export type Line = [a: number, b: number, c: number];
export type Box = [left: number, right: number, bottom: number, top: number];

export interface Shape {
  x: (number | null)[];
  y: (number | null)[];
  z?: (number | null)[] | number[][];
  text?: string[];
}

export interface Figure {
  data: (Shape & { name: string; type: string; customdata?: number[] })[];
  layout: {
    margin: { l: number; r: number; t: number; b: number };
    xaxis: object;
    yaxis: object;
    meta?: string;
    annotations?: { name?: string }[];
    scene?: { camera: object };
    width?: number;
    height?: number;
  };
}

export type Palettes = Record<"light" | "dark", Record<string, string>>;

export interface PlaneView {
  layers: { points: Figure; line: Figure; marks: Figure };
  kind: "line" | "conic" | "regions";
  /** The name of each label's trace. */
  traces: Record<number, string>;
  x: number[];
  y: number[];
  labels: number[];
  signs: Record<number, string>;
  box: Box;
  band: { line: Line; halfWidth: number } | null;
  handles: Position[];
}

export interface PanelView {
  name: string;
  meaning: string;
  figure: Figure;
  /** The colour of the caption's second part. */
  tone?: string;
  /** The step of each point in the "whole run" traces. */
  steps?: number[];
  /** What to show, with equal scales on both axes. */
  box?: Box;
  /** One for each point: a line in a flat figure, and a unit normal in a solid one. */
  walls?: Line[];
  /** Of the walls' rings, in a solid figure. */
  radius?: number;
  /** The start, where it can be dragged. */
  handle?: Position;
  /** Whether it stands in the plane's place. */
  main?: boolean;
  /** Whether its axis ends at the present step. */
  grows?: boolean;
  /** Where each point is, in a figure that marks the wrong ones. */
  points?: Position[];
}

export interface PanelFrame {
  caption: [string, string];
  /** The present point of each series. */
  values?: Record<string, (number | null)[]>;
  shapes?: Record<string, Shape>;
}

export interface Tool {
  id: "add" | "flip" | "erase" | "pick" | "guess";
  label: string;
  hint: string;
  name?: string;
  mark?: string;
  class: number;
}

export interface View {
  id: string;
  layout: string;
  total: number;
  points: number;
  /** Whether the totals are kept from the user. */
  veiled?: boolean;
  tools: Tool[];
  stats: { id: string; label: string; value: string; meaning: string }[];
  notice: { kind: string; text: string; offer: { label: string; edit: Edit } | null } | null;
  plane: PlaneView | null;
  key: { mark: string; label: string; meaning: string }[];
  panels: PanelView[];
  columns: string[];
  ending: string;
  checks: string[];
  palettes: Palettes;
}

export interface PlaneFrame {
  /** The weights of the features and then the offset, for each weight vector in turn. */
  line: number[];
  ghost: number[] | null;
  others?: Record<string, number[]>;
  noLine: string;
}

export interface Frame {
  step: number;
  sentence: string;
  cells: (string | { text: string; tone: string })[];
  /** In an offline player: for each weight, the decimals that Python accepts as a guess. */
  accepted?: number[][];
  /** For slow motion: what happens between this update and the next. */
  beats?: [row: number | null, sentence: string][];
  beat?: number;
  visited?: number | null;
  ledger: string[][];
  cause: number | null;
  /** One bit a point, in base 64. */
  wrong: string;
  panels: PanelFrame[];
  plane: PlaneFrame | null;
}

export interface Editing {
  applied: number;
  canUndo: boolean;
  canRedo: boolean;
  title: string;
  refusal: string;
  hidden: string[];
  locked: boolean;
  /** The mode in which a new sheet opens. */
  mode?: string;
}

export interface Reply {
  key: string;
  sheet: string;
  cue: { number: number; step: number };
  heard: { client: string; serial: number };
  view: View;
  frames: Frame[];
  editing?: Editing;
  address?: ScenePart;
  /** The parameter of the address that holds the step. */
  stepName?: string;
  judged?: Judgement;
}

/** What was typed in Predict. */
export interface Guess {
  number: number;
  step: number;
  text: string;
}

/** What Python says of it. `row` is the point that it names, if it names one. */
export interface Judgement {
  number: number;
  step: number;
  row: number | null;
  fault: string;
  isReadable: boolean;
}

export interface ScenePart {
  revision: number;
  /** Null when the scene is too large for a link. */
  scene?: string | null;
}

export interface AddressReply {
  page: Record<string, string>;
  address: ScenePart;
}

export interface ProgressReply {
  scores: Record<string, number>;
  forgotten: number;
}

export interface SharingReply {
  hasLink: boolean;
  extra: Record<string, string>;
}

export type Edit =
  | { op: "add"; to: Position; label: number }
  | { op: "move"; row: number; at: Position; to: Position; gesture: number }
  | { op: "flip" | "erase"; row: number; at: Position }
  | { op: "aim"; to: Position[]; gesture: number }
  | { op: "start"; to: Position; gesture: number }
  | { op: "pick"; row: number; step: number }
  | { op: "undo" | "redo" | "clear" | "unpick" }
  | { op: "more"; updates: number };

export interface Message {
  client: string;
  serial: number;
  edits: (Edit & { number: number })[];
  sheet: string;
  cue: number;
  step: number | null;
  slow: boolean;
  guess: Guess | null;
}

/** A point as it is drawn. `row` is its row in Python's last reply, if it was in that. */
export interface Point {
  at: Position;
  label: number;
  row: number | null;
}

export interface StillReply {
  key: string;
  figure: Figure;
  about: string;
  height: string;
  saveAs: string;
  chosen: number | null;
  clickable: boolean;
  palettes: Palettes;
}

export interface PlotElement extends HTMLElement, Figure {
  _fullLayout?: { scene?: { _scene?: { getCamera(): object } } };
  on(name: string, handler: (event: { points: { customdata?: number }[] }) => void): void;
}

export type AnyReply = {
  kind: "player" | "still" | "address" | "sharing" | "progress";
  session: string;
} & Reply &
  StillReply &
  AddressReply &
  SharingReply &
  ProgressReply;

export interface Component {
  /** An AnyReply, as JSON. */
  data: Uint8Array;
  parentElement: HTMLElement;
  setStateValue(name: string, value: unknown): void;
}

declare global {
  const Plotly: {
    react(element: HTMLElement, data: object[], layout: object, config: object): Promise<unknown>;
    animate(element: HTMLElement, frame: object, options: object): Promise<unknown>;
    restyle(element: HTMLElement, changes: object, traces: number[]): Promise<unknown>;
    downloadImage(figure: object, options: object): Promise<unknown>;
    purge(element: HTMLElement): void;
  };
}
