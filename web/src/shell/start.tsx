import { fromEvent } from "file-selector";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { registerSW } from "virtual:pwa-register";

import { supplyTables, think } from "../engine/pool";
import { startAnalysing } from "../library/analysing";
import { openFiles, openText } from "../match/opening";
import { complain, tell } from "../ui/notices";
import { isForField } from "../ui/useKeys";
import { App } from "./App";

// Whatever fails behind a button is told to the user.
addEventListener("unhandledrejection", (event) => (event.preventDefault(), complain(event.reason)));

const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");
addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  void fromEvent(event).then((files) => openFiles(files.filter((file) => file instanceof File)));
});
addEventListener("paste", (event) => {
  const [files, text] = [[...(event.clipboardData?.files ?? [])], event.clipboardData?.getData("text")];
  if (isForField(event)) return;
  if (files.length) void openFiles(files);
  else if (text?.trim()) void openText(text);
});

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

/** The large downloads wait until a worker has given its first answer: the tables, and then all that is needed offline. */
async function loadTheRest(): Promise<void> {
  await think("eval", { position: "start" }).catch(complain);
  await supplyTables();
  const update = registerSW({
    immediate: true,
    onNeedRefresh: () =>
      tell({ text: "There is a new version of Barpoint.", action: { label: "Reload", run: update } }),
  });
}

startAnalysing();
void loadTheRest();
