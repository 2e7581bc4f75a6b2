/** The contract between the shell and a tab. */

import type { FunctionComponent } from "preact";
import type { Picture } from "../canvas/picture.ts";
import type { Command } from "./commands.ts";
import type { Swatches } from "./Swatched.tsx";

export interface Workspace {
  /** One line that says what to try. */
  hint(): string;
  /** "How it works", in a few short paragraphs. */
  explanation: string[];
  picture: Picture;
  commands: Command[];
  Panel: FunctionComponent;
  /** The controls that are used between moves. In a compact view they go under the stage. */
  Tools?: FunctionComponent;
  /** How an answer is written, for "Check my answer". */
  answerExample?: string;
  /** An empty answer cannot stand for the picture. */
  answerIsTyped?: boolean;
  /** The colors that its sentences may speak of. */
  swatches?(): Swatches;
}
