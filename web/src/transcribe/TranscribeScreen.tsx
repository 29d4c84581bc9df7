import { type ReactNode, Suspense, use } from "react";

import { bearOffTables } from "../engine/local";
import { Details } from "./Details";
import { Transcribing } from "./Transcribing";
import { transcriptDraft } from "./transcript";

/** Plays are ranked on the page itself, so that no keystroke outruns them. Without the tables, a bear-off would stall it. */
function WithTables({ children }: { children: ReactNode }): ReactNode {
  use(bearOffTables());
  return children;
}

export function TranscribeScreen(): ReactNode {
  const transcript = transcriptDraft.useValue();
  if (transcript === undefined) return null;
  if (transcript) {
    return (
      <Suspense
        fallback={
          <p className="narrow card" role="status">
            Loading the bear-off tables…
          </p>
        }
      >
        <WithTables>
          <Transcribing transcript={transcript} />
        </WithTables>
      </Suspense>
    );
  }
  return (
    <div className="narrow card stack">
      <h1>Transcribe a match</h1>
      <p>
        Write down a match as it is played, or from a video. Type each roll and pick the play: the likeliest
        comes first.
      </p>
      <Details action="Start" onDone={transcriptDraft.set} />
    </div>
  );
}
