// Opening what the user drops, pastes or picks, wherever he is.
import { navigate } from "wouter/use-hash-location";

import { attempt } from "../engine/local";
import { think } from "../engine/pool";
import { addFile, type Imported, importFiles } from "../library/importing";
import { positionPath } from "../position/words";
import { causeOf, tell } from "../ui/notices";
import sample from "./sample.mat?url";

/** Shows what an import brings, unless the user has gone to another screen meanwhile. */
async function show(importing: Promise<Imported[]>): Promise<void> {
  const screen = (): string | undefined => location.hash.split("/")[1];
  const began = screen();
  const [first, second] = await importing;
  if (first && screen() === began)
    navigate(second ? "/library" : first.kind === "match" ? `/match/${first.id}` : positionPath(first.id));
}

export async function openFiles(files: File[]): Promise<void> {
  await show(importFiles(files));
}

/** Takes a match, or else a position's ID. */
export async function openText(text: string): Promise<void> {
  const position = attempt("position", { position: text });
  try {
    // A match may have an ID in its comments.
    if (position instanceof Error || (await think("convert", { text }).catch(() => undefined)))
      await show(addFile(new File([text], "pasted.mat")));
    else navigate(positionPath(position.xgid));
  } catch (error) {
    const details = [
      `As a match: ${causeOf(error)}`,
      ...(position instanceof Error ? [`As a position: ${position.message}`] : []),
    ];
    tell({ text: "What was pasted cannot be opened.", details, isError: true });
  }
}

export async function openSample(): Promise<void> {
  await show(addFile(new File([await (await fetch(sample)).blob()], "sample.mat")));
}
