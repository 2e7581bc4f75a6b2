/** "Check my answer": a student's answer goes in, and Python's verdict comes out. */

import type { Editor } from "../document/editor.ts";
import { Fold } from "./controls.tsx";

export function Checking({ example }: { editor: Editor; example?: string }) {
  return (
    <Fold title="Check my answer">
      <textarea aria-label="Your answer" placeholder={example} />
    </Fold>
  );
}
