// Generated from explorer/scene/protocol by `python -m scripts.protocol`. Do not edit.

export type Action =
  | "task"
  | "setup"
  | "class"
  | "add-class"
  | "tool"
  | "clear"
  | "undo"
  | "redo"
  | "zoom"
  | "fit-view"
  | "select"
  | "compare"
  | "add-panel"
  | "remove-panel"
  | "ghost"
  | "go-on"
  | "show-3d"
  | "layer"
  | "labels"
  | "layer-set"
  | "view"
  | "sheet"
  | "close-pane"
  | "swap"
  | "alone"
  | "play"
  | "animate"
  | "open-file"
  | "link"
  | "room"
  | "save-scene"
  | "save-csv"
  | "save-script"
  | "save-view"
  | "save-plane"
  | "save-figure"
  | "save-handout"
  | "save-table"
  | "picture"
  | "copy"
  | "embed"
  | "start-class"
  | "lesson"
  | "step"
  | "own-data"
  | "leave-lesson"
  | "go-to"
  | "outline"
  | "print-notes"
  | "save-answers"
  | "forget-answers"
  | "add-step"
  | "try-draft"
  | "save-draft"
  | "edit-copy"
  | "edit-draft"
  | "close-editor"
  | "save-homework"
  | "save-marks"
  | "theme"
  | "notation"
  | "present"
  | "publish";
export type Block =
  | Button
  | Switch
  | Choice
  | Slider
  | TextField
  | DrawingPad
  | Chart
  | Picture
  | Prose
  | Note
  | Heading
  | StepTitle
  | DerivationLine
  | Outline
  | Preview
  | Progress
  | FactList
  | Table
  | Row
  | MainFigure
  | FoldedSection;
export type Edit =
  | AddPoint
  | MovePoint
  | PlacePoints
  | SetTarget
  | SetWeight
  | RemovePoints
  | RestorePoints
  | ClearPoints
  | ShiftPoints
  | SetData
  | SetSplitSeed
  | Rename
  | SetEqualAxes
  | SetKernel
  | SetCost
  | SetSetup
  | SetGhost
  | SetLayers
  | AddPanel
  | RemovePanel
  | CompareKernels
  | SetStrings
  | OpenScene
  | SetWindow
  | SelectPanel
  | SelectPoints
  | ShowView
  | SetOptions;
export type Layer =
  | "points"
  | "test"
  | "field"
  | "boundary"
  | "margins"
  | "support"
  | "errors"
  | "ghost"
  | "ties"
  | "slack"
  | "w"
  | "hulls"
  | "forces"
  | "labels"
  | "grid"
  | "probability";
export type LessonControl = "points" | "kernel" | "C" | "parameters" | "options" | "panels" | "zoom" | "data" | "views";
export type Mark = Line | Label | Discs | Handle | Polygon | Tags;
export type Mode = "two" | "many" | "regress" | "novelty";

export interface Routes {
  start: {
    request: StartRequest;
    reply: StartReply;
  };
  "read-scene": {
    request: ReadSceneRequest;
    reply: SceneReply;
  };
  frames: {
    request: FrameRequest;
    reply: FramesReply;
  };
  parameter: {
    request: ParameterRequest;
    reply: Reaction;
  };
  fix: {
    request: FixRequest;
    reply: Reaction;
  };
  "fit-window": {
    request: SceneRequest;
    reply: Reaction;
  };
  compare: {
    request: SceneRequest;
    reply: Reaction;
  };
  task: {
    request: TaskRequest;
    reply: Reaction;
  };
  "point-image": {
    request: PointImageRequest;
    reply: PointImageReply;
  };
  "add-class": {
    request: SceneRequest;
    reply: Reaction;
  };
  show: {
    request: ShowViewRequest;
    reply: Reaction;
  };
  view: {
    request: ViewRequest;
    reply: ViewReply;
  };
  use: {
    request: UseControlRequest;
    reply: Reaction;
  };
  turn: {
    request: TurnRequest;
    reply: TurnReply;
  };
  notes: {
    request: NotesRequest;
    reply: NotesReply;
  };
  explain: {
    request: ExplainRequest;
    reply: ExplainReply;
  };
  picture: {
    request: PictureRequest;
    reply: TextReply;
  };
  "hand-in": {
    request: HandInRequest;
    reply: TextReply;
  };
  "edit-lesson": {
    request: EditLessonRequest;
    reply: Reaction;
  };
  toml: {
    request: DraftRequest;
    reply: TextReply;
  };
  open: {
    request: OpenRequest;
    reply: OpenReply;
  };
  follow: {
    request: LinkRequest;
    reply: OpenReply;
  };
  link: {
    request: SceneRequest;
    reply: TextReply;
  };
  csv: {
    request: SceneRequest;
    reply: TextReply;
  };
  script: {
    request: SceneRequest;
    reply: TextReply;
  };
  figure: {
    request: FigureRequest;
    reply: FileReply;
  };
  handout: {
    request: SceneRequest;
    reply: TextReply;
  };
  "site-options": {
    request: SiteOptionsRequest;
    reply: SiteOptions;
  };
  "build-site": {
    request: BuildSiteRequest;
    reply: SiteBuildStatus;
  };
  "site-status": {
    request: SiteBuildRequest;
    reply: SiteBuildStatus;
  };
  "site-file": {
    request: SiteBuildRequest;
    reply: FileReply;
  };
  "site-address": {
    request: SiteAddressRequest;
    reply: TextReply;
  };
  "site-link": {
    request: SceneRequest;
    reply: TextReply;
  };
  invite: {
    request: InviteRequest;
    reply: Invitation;
  };
  collect: {
    request: CollectRequest;
    reply: CollectReply;
  };
  publish: {
    request: PublishRequest;
    reply: PublishReply;
  };
  end: {
    request: TeacherRequest;
    reply: CollectReply;
  };
  activity: {
    request: ActivityRequest;
    reply: Reaction;
  };
  pose: {
    request: PoseRequest;
    reply: PosedQuestion;
  };
  tally: {
    request: TallyRequest;
    reply: Tally;
  };
  table: {
    request: TableRequest;
    reply: TextReply;
  };
}
/**
 * The page's first request. Stored records are sent as JSON text, since they may be old or damaged.
 */
export interface StartRequest {
  client?: Client;
  kept?: string | null;
  link?: string;
  answers?: string | null;
  draft?: string | null;
}
/**
 * The page that makes a request.
 */
export interface Client {
  id: string;
  style: DisplaySettings;
  files: string[];
}
/**
 * How the browser displays the app. These settings are not part of the scene.
 */
export interface DisplaySettings {
  theme: "light" | "dark";
  notation: "w" | "beta";
  symbols: Symbols | null;
  presenting: boolean;
  magnification: number;
}
/**
 * A lesson's own symbols, in TeX. An empty one stays as the user's notation has it.
 */
export interface Symbols {
  w: string;
  b: string;
  phi: string;
  k: string;
  m: string;
  transpose: boolean;
}
/**
 * Python's reply to the first request: all that the page begins with.
 */
export interface StartReply {
  config: Config;
  scene: Scene;
  lesson: CurrentBuild | null;
  parked: Scene | null;
  own_data: Scene | null;
  presenting: boolean;
  answers: AnswerRecord;
  draft: LessonDraft;
  opened: OpenReply | null;
  notice: string;
  problem: string;
  unreadable: string;
}
/**
 * The facts about the app that Python defines and the page needs. They are sent once.
 */
export interface Config {
  kernels: KernelEntry[];
  layer_sets: {
    [k: string]: (
      | "points"
      | "test"
      | "field"
      | "boundary"
      | "margins"
      | "support"
      | "errors"
      | "ghost"
      | "ties"
      | "slack"
      | "w"
      | "hulls"
      | "forces"
      | "labels"
      | "grid"
      | "probability"
    )[];
  };
  cost: OwnSlider;
  class_weight: SliderRange;
  tints: string[];
  shapes: [number, number][][];
  views: {
    [k: string]: ViewEntry;
  };
  limits: Limits;
  room: string | null;
  identity: string | null;
  is_site: boolean;
}
/**
 * One kernel in a panel's menu of kernels.
 */
export interface KernelEntry {
  name: string;
  title: string;
  text: string;
}
/**
 * A slider for a number that belongs to the panel and not to its kernel. Its value is in the scene.
 */
export interface OwnSlider {
  symbol: string;
  scale: "log" | "weight" | "signed" | "integer" | "share";
  low: number;
  high: number;
  path: "C" | "nu" | "epsilon";
}
/**
 * A slider's label, its two ends, and how the values are spaced between them.
 */
export interface SliderRange {
  symbol: string;
  scale: "log" | "weight" | "signed" | "integer" | "share";
  low: number;
  high: number;
}
/**
 * What the page needs to know about one view, which is an explanation in the side pane or a dialog.
 */
export interface ViewEntry {
  title: string;
  lead: "figure" | "plane" | "only" | "sheet";
  live: boolean;
  selects: number;
}
/**
 * The server's limits, so that the page can keep within them without asking.
 */
export interface Limits {
  points: number;
  panels: number;
  classes: number;
  bytes: number;
  lesson_bytes: number;
  ghost: number;
  files: number;
}
/**
 * The whole state of the user's work: the data, the panels that fit it, and the view that is open.
 */
export interface Scene {
  points: Points;
  test: Points;
  next_id: number;
  task: "classify" | "regress" | "novelty";
  classes: string[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  axes: [string, string];
  equal_axes: boolean;
  window: Window;
  source: GeneratorSource | null;
  table: TableSource | null;
  split: Split;
  version: 3;
  panels: Panel[];
  active: number;
  selected: number[];
  view: string | null;
  options: {
    [k: string]: boolean | number | string | (boolean | number | string | null)[] | null;
  };
  strings: StringsPage;
}
/**
 * Points as equally long columns, in which the entries at one index, a row, belong to one point.
 *
 * Only its ID names a point for good, since rows move up when a point is removed.
 */
export interface Points {
  id: number[];
  x: number[];
  y: number[];
  target: number[];
  weight: number[];
}
/**
 * A rectangle of the plane, given by the lowest and the highest value on each axis.
 */
export interface Window {
  /**
   * @minItems 2
   * @maxItems 2
   */
  x: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  y: [number, number];
}
/**
 * A generator of random points, such as "moons", with the settings that it drew them with.
 */
export interface GeneratorSource {
  generator: string;
  size: number;
  noise: number;
  seed: number;
}
/**
 * A table of data, and the choices by which the user has turned its rows into points in the plane.
 *
 * A choice that is None is guessed. The plane shows only two columns, but an SVM can also be fitted to "all
 * columns", which by default means all the numeric ones.
 */
export interface TableSource {
  bundled: string | null;
  file: FileReference | null;
  decimal: ("point" | "comma") | null;
  header: boolean | null;
  sheet: string;
  task: "classify" | "regress" | "novelty";
  label: string | null;
  classes: (string | null)[] | null;
  columns: string[] | null;
  without: string[];
  categories: string[];
  pca: boolean;
  standardise: boolean;
  sample: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  shift: [number, number];
  test_file: FileReference | null;
  rows: number;
}
/**
 * A reference to a file that the user has opened. The content stays in the browser's storage.
 */
export interface FileReference {
  name: string;
  digest: string;
}
/**
 * How the source's points are divided at random into a training set and a test set.
 */
export interface Split {
  share: number;
  seed: number;
}
/**
 * One plot of the scene's points: the SVM that is fitted to them, and what is drawn of it.
 */
export interface Panel {
  formulation: "c-svm" | "nu-svm";
  nu: number;
  epsilon: number;
  multiclass: "ovo" | "ovr";
  pair: [number, number] | null;
  class_weight: "balanced" | number[];
  kernel: string;
  C: number | "inf";
  layers: (
    | "points"
    | "test"
    | "field"
    | "boundary"
    | "margins"
    | "support"
    | "errors"
    | "ghost"
    | "ties"
    | "slack"
    | "w"
    | "hulls"
    | "forces"
    | "labels"
    | "grid"
    | "probability"
  )[];
  labels: "number" | "coordinates" | "alpha";
  ghost: Ghost | null;
}
/**
 * A decision boundary that the user has pinned, so that later boundaries can be compared with it.
 *
 * The lists hold its vertices, with None between two pieces of the line.
 */
export interface Ghost {
  x: (number | null)[];
  y: (number | null)[];
}
/**
 * The training set and the settings of the page about string kernels, which classifies texts.
 */
export interface StringsPage {
  texts: string[];
  labels: (-1 | 1)[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  classes: [string, string];
  typed: string | null;
  q: number;
  decay: number;
  normalised: boolean;
  C: number | "inf";
}
/**
 * Python's description of the build that is open, by which the page arranges itself.
 */
export interface CurrentBuild {
  place: LessonPosition;
  link: string;
  published_link: string;
  controls: ("points" | "kernel" | "C" | "parameters" | "options" | "panels" | "zoom" | "data" | "views")[];
  view: string | null;
  keep: string[] | null;
  readout: boolean;
  needs: "words" | "question" | "board";
  picking: boolean;
  asks: boolean;
  question: PosedQuestion | null;
  edition: string;
  keeps_answer: boolean;
  shows_plane: boolean;
  symbols: Symbols | null;
  pictures: {
    [k: string]: string;
  };
}
/**
 * A position in a lesson: one build of one step.
 */
export interface LessonPosition {
  name: string;
  step: number;
  build: number;
  own: boolean;
  files: FileReference[];
  draft_text: string;
  student: string;
}
/**
 * What the page needs in order to collect answers to a question. It holds nothing of the solution.
 */
export interface PosedQuestion {
  key: string;
  kind: "choice" | "number" | "points" | "line";
  choices: string[];
}
/**
 * All of one student's answers. The browser stores them, and they are also the file that is handed in.
 */
export interface AnswerRecord {
  format: "svm-explorer answers 2";
  student: string;
  given: {
    [k: string]: RecordedAnswer;
  };
  seen: string[];
  student_id: string;
  homework: {
    [k: string]: {
      [k: string]: HomeworkAnswer;
    };
  };
}
/**
 * A student's latest answer to one of a lesson's questions, as Python has marked it.
 */
export interface RecordedAnswer {
  lesson: string;
  step: number;
  question: string;
  given: string;
  choice: number | null;
  right: boolean;
  reason: string;
  scene: string;
  tries: number;
  right_at_first: boolean;
  seen_first: boolean;
}
/**
 * The answer to one question. Only the field for that kind of question is filled in.
 */
export interface HomeworkAnswer {
  choice: number | null;
  number: string;
  points: number[];
  line: [number, number, number, number] | null;
}
/**
 * The lesson, with the versions that Undo and Redo lead to. In both lists the nearest is the last.
 */
export interface LessonDraft {
  present: DraftVersion;
  past: DraftVersion[];
  future: DraftVersion[];
  last_field: string;
}
/**
 * The lesson at one moment.
 */
export interface DraftVersion {
  text: string;
  pictures: FileReference[];
  step: number;
  build: number;
}
/**
 * What a file or a link held: a scene, a lesson, a table or students' answers. The rest is empty.
 */
export interface OpenReply {
  scene: Scene | null;
  step: BuildWithScene | null;
  sheet: ("data" | "marks") | null;
  marking: Marking | null;
  reaction: Reaction;
  presenting: boolean;
  problem: string;
  handed_in: {
    [k: string]: AnswerRow[];
  };
}
/**
 * A build that Python has opened, with the scene to show for it.
 */
export interface BuildWithScene {
  lesson: CurrentBuild;
  scene: Scene;
}
/**
 * The files that a teacher has dropped for marking. The page holds them while it shows their marks.
 */
export interface Marking {
  place: LessonPosition;
  submissions: Submission[];
  problems: string[];
}
/**
 * A file that was handed in, with its name.
 */
export interface Submission {
  file: string;
  hand_in: HandIn;
}
/**
 * The file that a student hands in.
 */
export interface HandIn {
  format: "svm-explorer homework 1";
  lesson: string;
  edition: string;
  student: string;
  answers: {
    [k: string]: HomeworkAnswer;
  };
}
/**
 * Python's reply to an action of the user: the changes for the page to make. None means no change.
 */
export interface Reaction {
  edits: (
    | AddPoint
    | MovePoint
    | PlacePoints
    | SetTarget
    | SetWeight
    | RemovePoints
    | RestorePoints
    | ClearPoints
    | ShiftPoints
    | SetData
    | SetSplitSeed
    | Rename
    | SetEqualAxes
    | SetKernel
    | SetCost
    | SetSetup
    | SetGhost
    | SetLayers
    | AddPanel
    | RemovePanel
    | CompareKernels
    | SetStrings
    | OpenScene
    | SetWindow
    | SelectPanel
    | SelectPoints
    | ShowView
    | SetOptions
  )[];
  state: ViewState | null;
  message: string;
  answers: AnswerRecord | null;
  answered: boolean;
  draft: LessonDraft | null;
  place: LessonPosition | null;
}
/**
 * Adds a training point. It gets the scene's next ID, and the weight 1.
 */
export interface AddPoint {
  kind: "add-point";
  x: number;
  y: number;
  target: number;
}
/**
 * Moves a training point to a new position.
 */
export interface MovePoint {
  kind: "move-point";
  id: number;
  x: number;
  y: number;
}
/**
 * Adds the points that students have placed in a live class. One that is already there only moves.
 *
 * These points bring their own IDs, from a block of IDs that is reserved for the students.
 */
export interface PlacePoints {
  kind: "place-points";
  points: [number, number, number, number][];
  next_id: number;
}
/**
 * Puts a training point into another class.
 */
export interface SetTarget {
  kind: "set-target";
  id: number;
  target: number;
}
/**
 * Sets a training point's weight, which multiplies C for that point.
 */
export interface SetWeight {
  kind: "set-weight";
  id: number;
  weight: number;
}
/**
 * Removes the points with these IDs, whether they are held out for testing or not.
 */
export interface RemovePoints {
  kind: "remove-points";
  ids: number[];
}
/**
 * Puts removed points back as they were. One that the scene already has stays as it is.
 */
export interface RestorePoints {
  kind: "restore-points";
  points: RemovedPoint[];
}
/**
 * All that is needed to put back a point that was removed. It is part of an edit, and not one itself.
 */
export interface RemovedPoint {
  id: number;
  x: number;
  y: number;
  target: number;
  weight: number;
  held_out: boolean;
}
/**
 * Removes all training points and test points, and forgets where they came from.
 */
export interface ClearPoints {
  kind: "clear-points";
}
/**
 * Moves all points by the same offset, for example to centre them.
 *
 * A table that they came from records the shift. A generator no longer describes the points, and pinned
 * boundaries no longer match them, so those are dropped.
 */
export interface ShiftPoints {
  kind: "shift-points";
  dx: number;
  dy: number;
}
/**
 * Replaces the points and all that describes them, and clears the selection. The panels stay.
 */
export interface SetData {
  kind: "set-data";
  data: Data;
}
/**
 * The part of a scene that is replaced when the user loads other data: the points and their context.
 */
export interface Data {
  points: Points;
  test: Points;
  next_id: number;
  task: "classify" | "regress" | "novelty";
  classes: string[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  axes: [string, string];
  equal_axes: boolean;
  window: Window;
  source: GeneratorSource | null;
  table: TableSource | null;
  split: Split;
}
/**
 * Sets the seed for the next split into training points and test points. No point changes sides yet.
 */
export interface SetSplitSeed {
  kind: "set-split-seed";
  seed: number;
}
/**
 * Renames one of the classes, or one of the two axes.
 */
export interface Rename {
  kind: "rename";
  of: "classes" | "axes";
  index: number;
  name: string;
}
/**
 * Sets whether both axes have the same scale.
 */
export interface SetEqualAxes {
  kind: "set-equal-axes";
  equal: boolean;
}
/**
 * Sets a panel's kernel.
 */
export interface SetKernel {
  kind: "set-kernel";
  panel: number;
  kernel: string;
}
/**
 * Sets a panel's C.
 */
export interface SetCost {
  kind: "set-cost";
  panel: number;
  C: number | "inf";
}
/**
 * Sets all the settings of a panel's SVM other than its kernel and C.
 */
export interface SetSetup {
  kind: "set-setup";
  panel: number;
  setup: Setup;
}
/**
 * The settings of a panel's SVM other than its kernel and C. A task ignores those that do not apply.
 */
export interface Setup {
  formulation: "c-svm" | "nu-svm";
  nu: number;
  epsilon: number;
  multiclass: "ovo" | "ovr";
  pair: [number, number] | null;
  class_weight: "balanced" | number[];
}
/**
 * Pins a decision boundary in a panel for comparison, or with None removes the pinned one.
 */
export interface SetGhost {
  kind: "set-ghost";
  panel: number;
  ghost: Ghost | null;
}
/**
 * Sets which parts of a panel's picture are drawn, and what is written beside each point.
 */
export interface SetLayers {
  kind: "set-layers";
  panel: number;
  layers: (
    | "points"
    | "test"
    | "field"
    | "boundary"
    | "margins"
    | "support"
    | "errors"
    | "ghost"
    | "ties"
    | "slack"
    | "w"
    | "hulls"
    | "forces"
    | "labels"
    | "grid"
    | "probability"
  )[];
  labels: "number" | "coordinates" | "alpha";
}
/**
 * Adds a copy of the selected panel, without its pinned boundary, and selects the copy.
 */
export interface AddPanel {
  kind: "add-panel";
}
/**
 * Removes a panel, unless it is the only one.
 */
export interface RemovePanel {
  kind: "remove-panel";
  panel: number;
}
/**
 * Replaces all panels by copies of the selected one, with one copy for each of these kernels.
 */
export interface CompareKernels {
  kind: "compare-kernels";
  kernels: string[];
}
/**
 * Replaces the texts and the settings of the page about string kernels.
 */
export interface SetStrings {
  kind: "set-strings";
  strings: StringsPage;
}
/**
 * Replaces the whole scene.
 */
export interface OpenScene {
  kind: "open-scene";
  scene: Scene;
}
/**
 * Sets the rectangle of the plane that the panels show.
 */
export interface SetWindow {
  kind: "set-window";
  window: Window;
}
/**
 * Selects the panel that the open view explains.
 */
export interface SelectPanel {
  kind: "select-panel";
  panel: number;
}
/**
 * Selects exactly these training points.
 */
export interface SelectPoints {
  kind: "select-points";
  ids: number[];
}
/**
 * Opens the view of this name in the side pane, or with None closes the pane.
 */
export interface ShowView {
  kind: "show-view";
  view: string | null;
}
/**
 * Sets some of the options, which are the values of the views' controls. None restores a default.
 */
export interface SetOptions {
  kind: "set-options";
  options: {
    [k: string]: boolean | number | string | (boolean | number | string | null)[] | null;
  };
}
/**
 * What a view remembers that does not belong in the scene. Each view uses only its own fields.
 *
 * It goes back and forth with the view's requests, and is forgotten when the view is closed.
 */
export interface ViewState {
  page: number;
  paged_to: number | null;
  attempt: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  new_point: [string, string];
  embedding: [number, number, number, number][];
  browsing: DataDialogState | null;
  guess: string;
  retried: string;
  inspected: [string, number] | null;
}
/**
 * Where the user is in the Data dialog. It is dropped once the scene's points have another source.
 */
export interface DataDialogState {
  beside: string;
  tab: "generator" | "bundled" | "file";
  pending: TableSource | null;
}
/**
 * A row of the teacher's table: how one student did on one question.
 *
 * It comes from a live class, or from a file that was handed in. `RecordedAnswer` explains the fields that
 * the two share.
 */
export interface AnswerRow {
  student: string;
  lesson: string;
  step: number | null;
  question: string;
  given: string;
  right: boolean | null;
  tries: number;
  right_at_first: boolean | null;
  seen_first: boolean;
}
/**
 * Asks Python to check one more scene that the browser has stored, such as a step to undo.
 */
export interface ReadSceneRequest {
  client?: Client;
  text: string;
}
/**
 * A stored scene that has been checked, and converted to the present format.
 */
export interface SceneReply {
  scene: Scene;
}
/**
 * Asks for a frame for some of the panels. A frame is all that a panel shows of its fitted SVM.
 */
export interface FrameRequest {
  client?: Client;
  scene: Scene;
  canvases: Canvas[];
  interactive?: boolean;
  go_on?: boolean;
  alpha?: boolean;
}
/**
 * What a frame is asked for: a panel, the part of the plane that it shows, and the size of its plot.
 */
export interface Canvas {
  panel: number;
  window: Window;
  width: number;
  height: number;
}
/**
 * The frames that were asked for, in the order of the request's canvases.
 */
export interface FramesReply {
  frames: Frame[];
}
/**
 * All that one panel shows of one scene.
 */
export interface Frame {
  status: "no fit" | "provisional" | "optimal" | "not separable" | "stopped early";
  unfinished: boolean;
  can_go_on: boolean;
  layers: PictureLayer[];
  island_size: number | null;
  lifted: LiftGeometry | null;
  click: string | null;
  kind: string;
  liftable: boolean;
  formula: string;
  equation: string;
  caption: string;
  sides: [number, number] | null;
  numbers: OwnSlider[];
  sliders: KernelSlider[];
  choices: PanelChoice[];
  statistics: [string, string][];
  summary: string;
  remark: string;
  fixes: Fix[];
  reads: (string | number)[][];
}
/**
 * Marks that are shown or hidden together. The layer named "view" holds those of the open view.
 */
export interface PictureLayer {
  name:
    | (
        | "points"
        | "test"
        | "field"
        | "boundary"
        | "margins"
        | "support"
        | "errors"
        | "ghost"
        | "ties"
        | "slack"
        | "w"
        | "hulls"
        | "forces"
        | "labels"
        | "grid"
        | "probability"
      )
    | "view";
  forced: boolean;
  marks: (Line | Label | Discs | Handle | Polygon | Tags | Shading | Contour | Roles)[];
}
/**
 * A line through several points, or an arrow from one point to another.
 */
export interface Line {
  kind: "path" | "arrow";
  x: (number | null)[];
  y: (number | null)[];
  colour: string;
  width: number;
  dashed: boolean;
  faint: boolean;
}
/**
 * A text that names a place on the plane.
 */
export interface Label {
  kind: "label";
  x: number;
  y: number;
  text: string;
  colour: string;
  offset: [number, number] | null;
}
/**
 * Translucent filled circles.
 */
export interface Discs {
  kind: "discs";
  x: number[];
  y: number[];
  r: number[];
  colour: string;
}
/**
 * A small square that the user can drag, to set one of the scene's options.
 *
 * The option becomes the pointer's offset from `origin`, or that offset's component along `axis`.
 */
export interface Handle {
  kind: "handle";
  option: string;
  x: number;
  y: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  origin: [number, number];
  axis: [number, number] | null;
  kernel: KernelTemplate | null;
}
/**
 * A kernel's text with gaps for a position: it is pieces[0] + x + pieces[1] + y + pieces[2].
 */
export interface KernelTemplate {
  /**
   * @minItems 3
   * @maxItems 3
   */
  pieces: [string, string, string];
  decimals: number;
}
/**
 * A closed shape, given by its corners.
 */
export interface Polygon {
  kind: "polygon";
  x: number[];
  y: number[];
  colour: string;
  filled: boolean;
  outlined: boolean;
}
/**
 * Small texts beside many points, such as their numbers.
 */
export interface Tags {
  kind: "tags";
  tags: [number, number, number, number, string][];
  colour: string;
}
/**
 * The coloured background, on a grid over the window. Its arrays run row by row from the top left.
 */
export interface Shading {
  kind: "shading";
  levels: string;
  columns: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  tints: [string, string];
  regions: string;
  similarity: boolean;
}
/**
 * A line on which f is constant: the boundary or a margin. It is packed, since it has many vertices.
 */
export interface Contour {
  kind: "contour";
  vertices: string;
  width: number;
  dashed: boolean;
  above_points: boolean;
}
/**
 * A part of each point's role in the fit, which decides how its marker looks.
 *
 * A whole role is one byte. It is 3 for a point that the fit left out. For any other, it is the α-state
 * (0 for α = 0, 1 for free, 2 for at C), + 4 if it is misclassified, + 8·(the size of its ring, 0 to 7).
 * The layer "points" holds the 3, "errors" holds the 4, and "support" holds the rest.
 */
export interface Roles {
  kind: "roles";
  codes: string;
  faint: boolean;
  alpha: string;
}
/**
 * The geometry of a lift: the shape, its axes and the plane that cuts it. It changes with the fit.
 */
export interface LiftGeometry {
  shape: "cone" | "bowl" | "typed";
  radius: number;
  axes: [string, [number, number, number], boolean][];
  captions: string[];
  meeting: string;
  cut: CuttingPlane | null;
  surface: TypedSurface | null;
}
/**
 * The SVM's separating plane in a lift. It is f = 0, where f(p) = ⟨normal, p⟩ + offset.
 */
export interface CuttingPlane {
  /**
   * @minItems 3
   * @maxItems 3
   */
  normal: [number, number, number];
  offset: number;
  corners: [number, number, number][];
  lines: [string, string][];
  roles: string;
}
/**
 * The shape that a typed feature map makes of the disc. Positions are float32 triples in Base64.
 *
 * A position is NaN where the map is undefined, or where it leaves the figure.
 */
export interface TypedSurface {
  /**
   * @minItems 2
   * @maxItems 2
   */
  centre: [number, number];
  rows: number;
  grid: string;
  points: string;
  /**
   * @minItems 3
   * @maxItems 3
   */
  axes_origin: [number, number, number];
}
/**
 * A slider for one of a kernel's numbers, such as γ.
 *
 * The kernel's text for another value is `before` + that value + `after`, so the page can write it itself.
 */
export interface KernelSlider {
  symbol: string;
  scale: "log" | "weight" | "signed" | "integer" | "share";
  low: number;
  high: number;
  path: string;
  value: number;
  before: string;
  after: string;
}
/**
 * A drop-down list among a panel's options, such as that of the formulations.
 */
export interface PanelChoice {
  path: string;
  label: string;
  value: string;
  choices: [string, string][];
}
/**
 * A button that solves the problem which a frame's remark describes.
 */
export interface Fix {
  name:
    | "finite-C"
    | "centre"
    | "full-quadratic"
    | "linear"
    | "largest-nu"
    | "larger-nu"
    | "rbf"
    | "all-classes"
    | "standardise"
    | "nearest";
  label: string;
}
/**
 * Asks for the edit that changes one setting of a panel or of its kernel.
 */
export interface ParameterRequest {
  client?: Client;
  scene: Scene;
  panel: number;
  path: string;
  text: string;
}
/**
 * Asks for the edits of a remedy that a panel has offered, such as a finite C for overlapping classes.
 */
export interface FixRequest {
  client?: Client;
  scene: Scene;
  panel: number;
  fix:
    | "finite-C"
    | "centre"
    | "full-quadratic"
    | "linear"
    | "largest-nu"
    | "larger-nu"
    | "rbf"
    | "all-classes"
    | "standardise"
    | "nearest";
}
/**
 * A request about the present scene.
 */
export interface SceneRequest {
  client?: Client;
  scene: Scene;
}
/**
 * Asks for the edits that switch the scene to another task, such as regression.
 */
export interface TaskRequest {
  client?: Client;
  scene: Scene;
  mode: "two" | "many" | "regress" | "novelty";
}
/**
 * Asks for the picture of a point, in case the rows of the scene's table are images.
 */
export interface PointImageRequest {
  client?: Client;
  table: TableSource;
  split: Split;
  point: number;
  is_wanted: boolean;
}
/**
 * A point's picture.
 */
export interface PointImageReply {
  has_images: boolean;
  image: string | null;
}
/**
 * Asks for the edits that open a view. They may also select or set up a panel that suits it.
 */
export interface ShowViewRequest {
  client?: Client;
  scene: Scene;
  view: string | null;
}
/**
 * Asks for the content of a view, or of a lesson's card.
 */
export interface ViewRequest {
  client?: Client;
  scene: Scene;
  subject: string | LessonPosition;
  state?: ViewState;
  interactive?: boolean;
  slide?: SlideSettings | null;
  answers?: AnswerRecord;
  draft?: LessonDraft;
  open_place?: LessonPosition | null;
  marking?: Marking | null;
}
/**
 * Says that a view is part of a slide, where it shows only its figure and a few of its controls.
 */
export interface SlideSettings {
  keep: string[] | null;
}
/**
 * The content of a view, or of a lesson's card.
 */
export interface ViewReply {
  columns: (
    | Button
    | Switch
    | Choice
    | Slider
    | TextField
    | DrawingPad
    | Chart
    | Picture
    | Prose
    | Note
    | Heading
    | StepTitle
    | DerivationLine
    | Outline
    | Preview
    | Progress
    | FactList
    | Table
    | Row
    | MainFigure
    | FoldedSection
  )[][];
  state: ViewState;
  again: boolean;
  answers: AnswerRecord | null;
  reads: (string | number)[][];
}
/**
 * A button, which runs either its handler in Python or an action in the browser.
 */
export interface Button {
  name: string;
  kind: "button";
  label: string;
  look: string;
  disabled: boolean;
  action:
    | (
        | "task"
        | "setup"
        | "class"
        | "add-class"
        | "tool"
        | "clear"
        | "undo"
        | "redo"
        | "zoom"
        | "fit-view"
        | "select"
        | "compare"
        | "add-panel"
        | "remove-panel"
        | "ghost"
        | "go-on"
        | "show-3d"
        | "layer"
        | "labels"
        | "layer-set"
        | "view"
        | "sheet"
        | "close-pane"
        | "swap"
        | "alone"
        | "play"
        | "animate"
        | "open-file"
        | "link"
        | "room"
        | "save-scene"
        | "save-csv"
        | "save-script"
        | "save-view"
        | "save-plane"
        | "save-figure"
        | "save-handout"
        | "save-table"
        | "picture"
        | "copy"
        | "embed"
        | "start-class"
        | "lesson"
        | "step"
        | "own-data"
        | "leave-lesson"
        | "go-to"
        | "outline"
        | "print-notes"
        | "save-answers"
        | "forget-answers"
        | "add-step"
        | "try-draft"
        | "save-draft"
        | "edit-copy"
        | "edit-draft"
        | "close-editor"
        | "save-homework"
        | "save-marks"
        | "theme"
        | "notation"
        | "present"
        | "publish"
      )
    | null;
  argument: string;
  point: number | null;
  target: number | null;
  image: string | null;
  detail: string;
  typeset: Prose | null;
}
/**
 * Markdown with $formulas$, and the HTML that `explorer.ui.blocks.typeset_prose` has made of it.
 */
export interface Prose {
  kind: "prose";
  markdown: string;
  html: string;
}
/**
 * A button that switches something on and off.
 */
export interface Switch {
  name: string;
  kind: "switch";
  label: string;
  on: boolean;
}
/**
 * A control for choosing one of several things.
 */
export interface Choice {
  name: string;
  kind: "choice";
  label: string;
  value: string;
  choices: [string, string][];
  tabs: boolean;
  inserts: boolean;
}
/**
 * A slider for a number.
 */
export interface Slider {
  name: string;
  kind: "slider";
  label: string;
  value: number;
  shown: string;
  low: number;
  high: number;
  step: number;
  option: boolean;
}
/**
 * A field for typing. By default, its text is sent on Enter or when the user leaves the field.
 */
export interface TextField {
  name: string;
  kind: "field";
  label: string;
  value: string;
  look: string;
  most: number;
  lines: number;
  live: boolean;
  keeps_refused: boolean;
  submits: string | null;
  button: string;
}
/**
 * A square grid of cells on which the user draws. After each stroke, the page sends all the cells.
 */
export interface DrawingPad {
  name: string;
  kind: "drawing-pad";
  side: number;
  cells: string;
}
/**
 * A Plotly chart, whose marks can be linked to the scene's points or to the handler.
 *
 * A trace's `meta` says how:
 * - "points": `customdata` holds points' IDs. Hovering highlights the point, and a click selects it.
 * - "choices": a click sends the indices of the mark to the handler.
 * - an object with `pairs`: the trace is a matrix, and `pairs` holds the point's ID for each of its rows.
 * - "selected" or "mark": the trace draws rings around the selected points, or around the highlighted ones.
 */
export interface Chart {
  name: string;
  kind: "chart";
  figure: {
    [k: string]: unknown;
  };
  description: string;
}
/**
 * A small square picture with a caption, such as a handwritten digit.
 */
export interface Picture {
  kind: "picture";
  image: string;
  caption: string;
  point: number | null;
}
/**
 * A short remark in plain text, such as a hint, a warning or a verdict.
 */
export interface Note {
  kind: "note";
  text: string;
  look: string;
}
/**
 * The heading of a section within a view.
 */
export interface Heading {
  kind: "heading";
  text: string;
}
/**
 * The title of a lesson's step. A step is revealed in stages, called builds, and each gets a dot.
 */
export interface StepTitle {
  kind: "step-title";
  text: string;
  whereabouts: string;
  build: number;
  builds: number;
  typeset: Prose | null;
}
/**
 * One line of a derivation in a lesson.
 */
export interface DerivationLine {
  kind: "derived";
  formula: Prose;
  value: string;
  letters: number;
  reason: Prose | null;
}
/**
 * A menu of every step of every lesson, from which the user can go to any.
 */
export interface Outline {
  kind: "outline";
  chapters: OutlinedLesson[];
  name: string;
  step: number;
  items: Row[];
}
/**
 * One lesson, as the outline lists it.
 */
export interface OutlinedLesson {
  name: string;
  title: string;
  steps: OutlinedStep[];
}
/**
 * One step of a lesson, as the outline lists it.
 */
export interface OutlinedStep {
  title: string;
  marks: string;
}
/**
 * Several blocks side by side.
 */
export interface Row {
  kind: "row";
  items: (Button | Switch | Choice | Slider | TextField | DrawingPad | Chart | Picture | Prose | Note)[];
  look: string;
  is_figure: boolean;
}
/**
 * A picture of a figure as it will be exported.
 */
export interface Preview {
  kind: "preview";
  image: string;
  description: string;
}
/**
 * A progress bar for a long computation.
 */
export interface Progress {
  kind: "progress";
  text: string;
  done: number;
  total: number;
}
/**
 * A list of named values, such as the margin's width and the number of support vectors.
 */
export interface FactList {
  kind: "facts";
  pairs: [string, string | Button | HighlightedStrings][];
}
/**
 * Strings in which some letters are highlighted, such as a subsequence that they share.
 */
export interface HighlightedStrings {
  kind: "letters";
  strings: [string, number[]][];
  stacked: boolean;
}
/**
 * A table with a row of headers.
 */
export interface Table {
  kind: "table";
  label: string;
  headers: (string | Button | HighlightedStrings)[];
  rows: TableRow[];
  sorted_by: [number, "ascending" | "descending"] | null;
  is_figure: boolean;
}
/**
 * One row of a table.
 */
export interface TableRow {
  cells: (string | Button | HighlightedStrings)[];
  point: number | null;
  selected: boolean;
}
/**
 * A view's main figure, which the page shows first and large. Several charts stand side by side.
 */
export interface MainFigure {
  kind: "main-figure";
  items: (Chart | Chart3D | LiftFigure)[];
  look: "tall" | "medium" | "low" | "strip";
}
/**
 * A 3D scatter plot that the user can turn, with or without the surface of the decision function.
 */
export interface Chart3D {
  kind: "chart-3d";
  name: string;
  description: string;
  axes: Axis3D[];
  /**
   * @minItems 3
   * @maxItems 3
   */
  aspect: [number, number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  camera: [number, number];
  points: Marker3D[];
  surface: Surface | null;
  /**
   * @minItems 2
   * @maxItems 2
   */
  pair: [number, number];
  levels: LevelCurve[];
}
/**
 * One of the three axes of a 3D chart.
 */
export interface Axis3D {
  title: string;
  low: number;
  high: number;
  ticks: [number, string][];
}
/**
 * One of the scene's points in a 3D chart.
 */
export interface Marker3D {
  id: number;
  /**
   * @minItems 3
   * @maxItems 3
   */
  at: [number, number, number];
  target: number;
  role: number;
}
/**
 * The decision function on a grid. The height `f[i][j]` belongs to the position `(x[j], y[i])`.
 */
export interface Surface {
  x: number[];
  y: number[];
  f: number[][];
}
/**
 * A contour line on the surface, at the height f. None separates two pieces of the line.
 */
export interface LevelCurve {
  f: number;
  x: (number | null)[];
  y: (number | null)[];
}
/**
 * An animated figure that lifts the points into feature space. The page has the points themselves.
 */
export interface LiftFigure {
  kind: "lift";
  name: string;
  description: string;
  lifted: LiftGeometry;
  /**
   * @minItems 2
   * @maxItems 2
   */
  pair: [number, number];
  phase: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  camera: [number, number];
}
/**
 * A section of details that stays folded until the user clicks its title.
 */
export interface FoldedSection {
  kind: "fold";
  title: string;
  items: (FactList | Prose)[];
}
/**
 * Reports that the user has used a control. Python builds the view again, and runs its handler.
 */
export interface UseControlRequest {
  client?: Client;
  scene: Scene;
  subject: string | LessonPosition;
  state?: ViewState;
  interactive?: boolean;
  slide?: SlideSettings | null;
  answers?: AnswerRecord;
  draft?: LessonDraft;
  open_place?: LessonPosition | null;
  marking?: Marking | null;
  control: string;
  input?: string | number | number[] | null;
}
/**
 * Asks to move through a lesson by one build.
 */
export interface TurnRequest {
  client?: Client;
  scene: Scene;
  place: LessonPosition;
  by: -1 | 0 | 1;
  own_data: Scene | null;
}
/**
 * The build that a move has reached, and how the page gets to its scene.
 */
export interface TurnReply {
  step: BuildWithScene | null;
  edits:
    | (
        | AddPoint
        | MovePoint
        | PlacePoints
        | SetTarget
        | SetWeight
        | RemovePoints
        | RestorePoints
        | ClearPoints
        | ShiftPoints
        | SetData
        | SetSplitSeed
        | Rename
        | SetEqualAxes
        | SetKernel
        | SetCost
        | SetSetup
        | SetGhost
        | SetLayers
        | AddPanel
        | RemovePanel
        | CompareKernels
        | SetStrings
        | OpenScene
        | SetWindow
        | SelectPanel
        | SelectPoints
        | ShowView
        | SetOptions
      )[]
    | null;
  glide: (
    | AddPoint
    | MovePoint
    | PlacePoints
    | SetTarget
    | SetWeight
    | RemovePoints
    | RestorePoints
    | ClearPoints
    | ShiftPoints
    | SetData
    | SetSplitSeed
    | Rename
    | SetEqualAxes
    | SetKernel
    | SetCost
    | SetSetup
    | SetGhost
    | SetLayers
    | AddPanel
    | RemovePanel
    | CompareKernels
    | SetStrings
    | OpenScene
    | SetWindow
    | SelectPanel
    | SelectPoints
    | ShowView
    | SetOptions
  )[][];
}
/**
 * Asks for a whole lesson as pages to print.
 */
export interface NotesRequest {
  client?: Client;
  place: LessonPosition;
  own_data: Scene | null;
  figures: boolean;
}
/**
 * A whole lesson as pages to print.
 */
export interface NotesReply {
  pages: NotePage[];
  questions: string[];
  width: number;
  height: number;
}
/**
 * One section of a printed lesson: a text, and the pictures that go with it.
 */
export interface NotePage {
  scene: Scene;
  blocks: (
    | Button
    | Switch
    | Choice
    | Slider
    | TextField
    | DrawingPad
    | Chart
    | Picture
    | Prose
    | Note
    | Heading
    | StepTitle
    | DerivationLine
    | Outline
    | Preview
    | Progress
    | FactList
    | Table
    | Row
    | MainFigure
    | FoldedSection
  )[];
  canvases: Canvas[];
  frames: Frame[];
  figure: MainFigure | null;
}
/**
 * Asks for the glossary's entry for a label on the page.
 */
export interface ExplainRequest {
  client?: Client;
  label: string;
  view?: string;
}
export interface ExplainReply {
  explanation: Explanation | null;
}
export interface Explanation {
  title: string;
  text: string;
  mark:
    | ("class" | "boundary" | "margins" | "probability" | "ghost" | "support" | "free" | "bounded" | "errors" | "test")
    | null;
  lesson: string;
  step: number;
  step_title: string;
}
/**
 * Asks for one of a lesson's pictures.
 */
export interface PictureRequest {
  client?: Client;
  place: LessonPosition;
  name: string;
}
/**
 * A text that the user has asked for, such as a link's code, a CSV file or a script.
 */
export interface TextReply {
  text: string;
  warning: string;
}
/**
 * Asks for the file that a student hands in for a homework.
 */
export interface HandInRequest {
  client?: Client;
  place: LessonPosition;
  answers?: AnswerRecord;
}
/**
 * Asks to copy the open lesson into the editor, to add a step, or to open or try what is there.
 */
export interface EditLessonRequest {
  client?: Client;
  scene: Scene;
  what: "copy" | "step" | "open" | "try";
  place: LessonPosition | null;
  draft?: LessonDraft;
  pictures?: FileReference[];
}
/**
 * Asks for the lesson that the user is writing, as the text of a TOML file.
 */
export interface DraftRequest {
  client?: Client;
  draft?: LessonDraft;
}
/**
 * Asks to open files that the user has chosen, dropped or pasted. Python finds out what they hold.
 */
export interface OpenRequest {
  client?: Client;
  scene: Scene;
  files: FileReference[];
  use: "data" | "test" | "strings";
  place?: LessonPosition | null;
  draft?: LessonDraft | null;
  student_id?: string;
}
/**
 * Asks to open a link to a scene or to a lesson.
 */
export interface LinkRequest {
  client?: Client;
  link: string;
}
/**
 * Asks for a picture to download.
 */
export interface FigureRequest {
  client?: Client;
  scene: Scene;
  what: "figure" | "pair" | "exercise";
}
/**
 * A file for the browser to save.
 */
export interface FileReply {
  name: string;
  content: string;
}
/**
 * Asks what can go into a site, given the work that the page holds.
 */
export interface SiteOptionsRequest {
  client?: Client;
  scene: Scene;
  place?: LessonPosition | null;
  draft?: LessonDraft;
}
/**
 * What the dialog offers. If this page may not build a site, it has only the `refusal`.
 */
export interface SiteOptions {
  refusal: string;
  openings: OpeningOption[];
  lessons: OwnLessonOption[];
  latest_build: SiteBuildStatus | null;
}
/**
 * One thing that a site could open on.
 */
export interface OpeningOption {
  opening: "example" | "scene" | "lesson";
  title: string;
  problem: string;
}
/**
 * One of the lecturer's lessons, which could go into a site.
 */
export interface OwnLessonOption {
  origin: "startup" | "dropped" | "draft";
  title: string;
  is_open: boolean;
  problem: string;
}
/**
 * How far one build of a site has come.
 */
export interface SiteBuildStatus {
  id: string;
  stage: "running" | "done" | "failed";
  message: string;
}
/**
 * Asks to start the build of a site.
 */
export interface BuildSiteRequest {
  client?: Client;
  scene: Scene;
  place?: LessonPosition | null;
  draft?: LessonDraft;
  format: "folder" | "file";
  opening: "example" | "scene" | "lesson";
  lessons: ("startup" | "dropped" | "draft")[];
}
/**
 * Asks about a build that has been started.
 */
export interface SiteBuildRequest {
  client?: Client;
  id: string;
}
/**
 * Asks to check the address of a published site, and to put it in the form that links start with.
 */
export interface SiteAddressRequest {
  client?: Client;
  text: string;
}
/**
 * Asks the server to open a room.
 */
export interface InviteRequest {
  client?: Client;
  secret: string;
  address: string;
}
/**
 * How students can join a room that has been opened.
 */
export interface Invitation {
  code: string;
  address: string;
  link: string;
  picture: string;
  is_reachable: boolean;
  points_each: number;
  most_students: number;
}
/**
 * Asks for the students' messages that have come since the last request.
 */
export interface CollectRequest {
  client?: Client;
  secret: string;
  code: string;
  since: number;
  cursor: number | null;
}
/**
 * The students' new messages, and whether the page that asked still leads the class.
 *
 * Its status is one of these:
 * - "leading": it does.
 * - "opened": it does, but the room is new or has lost its state, so the page must publish again.
 * - "displaced": another tab leads the class now.
 * - "ended": the class is over.
 */
export interface CollectReply {
  status: "leading" | "opened" | "displaced" | "ended";
  cursor: number | null;
  letters: StudentMessage[];
}
/**
 * One student's changes, as they wait in the room's log for the teacher's page.
 */
export interface StudentMessage {
  student: string;
  changes: StudentChanges;
}
/**
 * What a student has done, as far as the teacher's page has not confirmed it yet.
 */
export interface StudentChanges {
  serial: number;
  nickname: string;
  spots: StudentPoint[];
  answer: StudentAnswer | null;
}
/**
 * The position at which a student has placed one of their points.
 */
export interface StudentPoint {
  serial: number;
  slot: number;
  x: number;
  y: number;
}
/**
 * A student's answer. The question's kind decides which one of the last four fields is read.
 */
export interface StudentAnswer {
  serial: number;
  round: string;
  choice: number | null;
  number: string;
  points: number[];
  line: [number, number, number, number] | null;
}
/**
 * Tells the server what the phones are to show. The server removes what students may not see yet.
 */
export interface PublishRequest {
  client?: Client;
  secret: string;
  code: string;
  since: number;
  task: StudentTask;
  plane: PublishedPlane;
  words: (StepTitle | Prose | DerivationLine | Note | Row)[];
  figure: PublishedFigure;
  locked: boolean;
  seats: {
    [k: string]: Seat;
  };
}
/**
 * What the students are to do at present.
 */
export interface StudentTask {
  activity: "follow" | "place" | "ask" | "beat";
  frozen: boolean;
  poll: Poll | null;
  place: LessonPosition | null;
  theme: "light" | "dark";
}
/**
 * The question that the class is being asked.
 */
export interface Poll {
  round: string;
  kind: "choice" | "number" | "points" | "line";
  stage: "open" | "tally" | "answer";
  text: string;
  goal: string;
  choices: string[];
  right: number | null;
  solution: string;
}
/**
 * The teacher's scene, with those of its plots that the phones show. The phones fit nothing.
 */
export interface PublishedPlane {
  scene: Scene;
  panels: PublishedPanel[];
}
/**
 * A panel as the teacher's page has painted it. Fields that a `Frame` has too mean the same here.
 */
export interface PublishedPanel {
  canvas: Canvas;
  visible: (
    | "points"
    | "test"
    | "field"
    | "boundary"
    | "margins"
    | "support"
    | "errors"
    | "ghost"
    | "ties"
    | "slack"
    | "w"
    | "hulls"
    | "forces"
    | "labels"
    | "grid"
    | "probability"
  )[];
  layers: PictureLayer[];
  island_size: number | null;
  ids: number[] | null;
  liftable: boolean;
  formula: string;
  statistics: [string, string][];
}
/**
 * The main figure of the view that the teacher has open in the side pane, if there is one.
 */
export interface PublishedFigure {
  title: string;
  figure: MainFigure | null;
  leads: boolean;
}
/**
 * What the teacher's page has recorded of one student. Only that student's phone is sent it.
 */
export interface Seat {
  serial: number;
  number: number;
  first_id: number;
  target: number;
  removed: boolean;
  answer: StudentAnswer | null;
  marked: MarkedAnswer | null;
  standing: string;
  notice: string;
}
/**
 * Python's verdict on one student's answer.
 */
export interface MarkedAnswer {
  given: string;
  right: boolean | null;
  reason: string;
  standing: string;
}
/**
 * The server's reply when the teacher's page has published.
 */
export interface PublishReply {
  pace: number;
}
/**
 * A request from the page that leads a class, with the proof that it may.
 */
export interface TeacherRequest {
  client?: Client;
  secret: string;
  code: string;
  since: number;
}
/**
 * Asks for the edits that prepare the teacher's scene for placing points, or for beating the machine.
 */
export interface ActivityRequest {
  client?: Client;
  scene: Scene;
  activity: "place" | "beat";
}
/**
 * Asks Python to check the teacher's question before the class sees it.
 */
export interface PoseRequest {
  client?: Client;
  scene: Scene;
  question: TeacherQuestion;
}
/**
 * A question that does not come from a lesson, exactly as the teacher has typed it.
 */
export interface TeacherQuestion {
  kind: "choice" | "number" | "points" | "line";
  text: string;
  choices: string;
  answer: string;
  right_choice: number | null;
}
/**
 * Asks Python to mark and count the students' answers to one question.
 */
export interface TallyRequest {
  client?: Client;
  scene: Scene;
  subject: LessonPosition | TeacherQuestion;
  answers: {
    [k: string]: StudentAnswer;
  };
}
/**
 * Python's count of the answers to one question, with each student's verdict.
 */
export interface Tally {
  lesson: string;
  step: number | null;
  question: string;
  figure: ChoiceCounts | DotPlot | Ranking | null;
  marks: (Line | Label | Discs | Handle | Polygon | Tags)[];
  right: number | null;
  solution: string;
  marked: {
    [k: string]: MarkedAnswer;
  };
}
/**
 * A bar chart of the answers to a multiple-choice question.
 */
export interface ChoiceCounts {
  kind: "bars";
  counts: number[];
}
/**
 * A plot of the answers to a numeric question, in one version before the solution and one after it.
 */
export interface DotPlot {
  kind: "dots";
  before: DotColumns;
  after: DotColumns;
}
/**
 * Numeric answers, as columns of dots on an axis. A position runs from 0 to 1 along that axis.
 */
export interface DotColumns {
  ticks: [number, string][];
  columns: [number, number, number][];
  answer: number | null;
}
/**
 * The best of the separating lines that students have placed, ordered by the SVM's primal objective.
 */
export interface Ranking {
  kind: "ranking";
  rows: [number, string, string, string][];
  optimum: string;
}
/**
 * Asks for the teacher's table of all answers, as the text of a CSV file.
 */
export interface TableRequest {
  client?: Client;
  rows: AnswerRow[];
}
/**
 * The one request that a phone makes, again and again. It sends any changes, and asks what to show.
 */
export interface PhoneRequest {
  code: string;
  key: string;
  token: string;
  changes: StudentChanges | null;
  seen: {
    [k: string]: string;
  };
  glances: boolean;
}
/**
 * The server's reply to a phone.
 *
 * Its status is one of these:
 * - "seated": the student is in the class.
 * - "arriving": the teacher's page has not given the student a seat yet.
 * - "waiting": the phone should try again, for example because the teacher's page is away.
 * - "unknown": there is no room with that code.
 * - "refused": the room is locked or full, or the student was removed.
 * - "ended": the class is over.
 */
export interface PhoneReply {
  status: "seated" | "arriving" | "waiting" | "unknown" | "refused" | "ended";
  message: string;
  rejected: string;
  seat: Seat | null;
  parts: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [string, string];
  };
  pace: number;
}
/**
 * The facts about the app that a phone's page needs. The server writes them into that page.
 */
export interface PhoneConfig {
  tints: string[];
  shapes: [number, number][][];
  identity: string | null;
  points_each: number;
  most_picks: number;
}
/**
 * What all phones in a room show, in five parts. Each part travels as gzipped JSON in Base64.
 */
export interface PublishedParts {
  task: StudentTask;
  plane: PublishedPlane;
  words: string;
  pictures: {
    [k: string]: string;
  };
  figure: PublishedFigure;
}
/**
 * Everything that a handout's page needs.
 */
export interface Handout {
  config: Config;
  scene: Scene;
  switches: [
    (
      | "points"
      | "test"
      | "field"
      | "boundary"
      | "margins"
      | "support"
      | "errors"
      | "ghost"
      | "ties"
      | "slack"
      | "w"
      | "hulls"
      | "forces"
      | "labels"
      | "grid"
      | "probability"
    ),
    string
  ][];
  resolution: number;
  panels: StoredPanel[];
}
/**
 * One panel, with a fit for every setting of its sliders.
 */
export interface StoredPanel {
  canvas: Canvas;
  sliders: Stops[];
  fits: StoredFit[];
}
/**
 * The values at which one slider can stop.
 */
export interface Stops {
  symbol: string;
  values: string[];
  start: number;
}
/**
 * All that a panel shows for one setting of its sliders.
 */
export interface StoredFit {
  frame: Frame;
  layers: StoredLayer[];
  alpha: number[];
}
/**
 * A layer of a frame's picture, with its marks in the form that takes the least room.
 */
export interface StoredLayer {
  name:
    | (
        | "points"
        | "test"
        | "field"
        | "boundary"
        | "margins"
        | "support"
        | "errors"
        | "ghost"
        | "ties"
        | "slack"
        | "w"
        | "hulls"
        | "forces"
        | "labels"
        | "grid"
        | "probability"
      )
    | "view";
  forced: boolean;
  marks: (Line | Label | Discs | Handle | Polygon | Tags | Roles | StoredShading | StoredContour)[];
}
/**
 * A shading whose levels are stored as small numbers, which gzip compresses well.
 */
export interface StoredShading {
  kind: "stored-shading";
  shading: Shading;
  second_differences: number[];
}
/**
 * A contour line whose vertices are stored as small numbers, which gzip compresses well.
 */
export interface StoredContour {
  kind: "stored-contour";
  contour: Contour;
  steps: (number | null)[];
}
/**
 * All that the page shows for one link, computed beforehand so that it need not wait for Python.
 */
export interface PreparedOpening {
  start: StartReply;
  canvases: Canvas[];
  frames: Frame[];
  blocks: PreparedBlocks[];
}
/**
 * What the lesson's card and the side pane show at first, in one theme.
 */
export interface PreparedBlocks {
  theme: "light" | "dark";
  card: (
    | Button
    | Switch
    | Choice
    | Slider
    | TextField
    | DrawingPad
    | Chart
    | Picture
    | Prose
    | Note
    | Heading
    | StepTitle
    | DerivationLine
    | Outline
    | Preview
    | Progress
    | FactList
    | Table
    | Row
    | MainFigure
    | FoldedSection
  )[][];
  view: (
    | Button
    | Switch
    | Choice
    | Slider
    | TextField
    | DrawingPad
    | Chart
    | Picture
    | Prose
    | Note
    | Heading
    | StepTitle
    | DerivationLine
    | Outline
    | Preview
    | Progress
    | FactList
    | Table
    | Row
    | MainFigure
    | FoldedSection
  )[][];
}
/**
 * The list of all that the page can load.
 */
export interface SiteManifest {
  files: {
    [k: string]: PackedFile;
  };
  openings: {
    [k: string]: string;
  };
  service_worker: string | null;
}
/**
 * One of the site's files, which is compressed with gzip.
 */
export interface PackedFile {
  path: string;
  size: number;
}
/**
 * What a browser tab stores so that it survives a reload. The page writes it, and Python checks it.
 */
export interface StoredTab {
  scene: Scene;
  lesson: LessonPosition | null;
  parked: Scene | null;
  own_data: Scene | null;
  start: string | null;
  edition: string | null;
  presenting: boolean;
}
/**
 * The reply to any request that cannot be met.
 */
export interface ErrorReply {
  error: string;
  upload: string | null;
}
