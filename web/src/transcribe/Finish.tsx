import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";

import { addText } from "../library/importing";
import { title } from "../library/players";
import { Dialog } from "../ui/controls";
import { download } from "../ui/download";
import { tell } from "../ui/notices";
import { Details } from "./Details";
import { savedDraft, type Transcript, transcriptDraft } from "./transcript";

/** What can be done with the whole transcript. There is no `mat` while an entry does not fit, since it would leave some out. */
export function Finish({ transcript, mat }: { transcript: Transcript; mat?: string }): ReactNode {
  const [, navigate] = useLocation();
  const [opened, setOpened] = useState<"details" | "new">();
  const saved = savedDraft.useValue();
  const [name, close] = [`${title(transcript)}.mat`, () => setOpened(undefined)];

  /** It takes the place of the last copy, so that no game counts twice. */
  async function save(mat: string): Promise<string | undefined> {
    const id = await addText(name, mat, saved ?? undefined);
    if (id) savedDraft.set(id);
    return id;
  }

  async function analyse(mat: string): Promise<void> {
    const id = await save(mat);
    if (id) navigate(`/match/${id}`);
    else tell({ text: "One move is no match yet, so nothing was saved." });
  }

  function leave(): void {
    transcriptDraft.set(null);
    savedDraft.set(null);
  }

  function discard(): void {
    leave();
    const undo = (): void => (transcriptDraft.set(transcript), savedDraft.set(saved ?? null));
    transcriptDraft.offerUndo("The transcript is discarded.", undo);
  }

  return (
    <div className="row">
      <button className="primary" disabled={!mat} onClick={() => mat && void analyse(mat)}>
        Save and analyse
      </button>
      <button disabled={!mat} onClick={() => mat && download(name, mat)}>
        Save as .mat
      </button>
      <button onClick={() => setOpened("details")}>Details</button>
      <button onClick={() => setOpened("new")}>New transcript</button>
      {opened === "details" && (
        <Dialog title="Details" onClose={close}>
          <Details
            start={transcript}
            action="Change"
            onDone={(changed) => (transcriptDraft.set({ ...changed, games: transcript.games }), close())}
          />
        </Dialog>
      )}
      {opened === "new" && (
        <Dialog title="Start a new transcript?" onClose={close}>
          <p>This one can then no longer be corrected. What you have saved of it stays in the library.</p>
          <div className="row">
            <button className="primary" disabled={!mat} onClick={() => mat && void save(mat).then(leave)}>
              Save it first
            </button>
            <button onClick={discard}>Discard it</button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
