import "./match.css";

import { FileUp, FolderUp } from "lucide-react";
import { type ReactNode, useState } from "react";

import { facts } from "../engine/local";
import { FilePicker } from "../ui/controls";
import { openFiles, openSample, openText } from "./opening";

export function OpenScreen(): ReactNode {
  const [text, setText] = useState("");
  return (
    <div className="narrow stack">
      <section className="card drop-zone">
        <h1>Study a match</h1>
        <p>Drop match files or a folder anywhere on this page, or paste them.</p>
        <p className="soft">
          From eXtreme Gammon, GNU Backgammon, Galaxy, Backgammon Studio and others:{" "}
          {facts.extensions.map((extension) => `.${extension}`).join(" ")}. They are analysed on this device,
          and sent nowhere.
        </p>
        <div className="row">
          <FilePicker multiple onFiles={openFiles}>
            <FileUp /> Choose files
          </FilePicker>
          <FilePicker webkitdirectory="" onFiles={openFiles}>
            <FolderUp /> Choose a folder
          </FilePicker>
          <button className="primary" onClick={() => void openSample()}>
            Open the sample match
          </button>
        </div>
      </section>
      <form className="card stack" onSubmit={(event) => (event.preventDefault(), void openText(text))}>
        <label className="field">
          <span>Or the text of a match</span>
          <textarea
            rows={4}
            spellCheck={false}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </label>
        <div>
          <button disabled={!text.trim()}>Analyse</button>
        </div>
      </form>
    </div>
  );
}
