import { type KeyboardEvent, type ReactNode, type Ref, useId } from "react";

import { Input, Problem } from "../ui/controls";
import type { Reading } from "./suggestions";

interface Props {
  label: string;
  text: string;
  reading: Reading;
  highlighted: number;
  onText: (text: string) => void;
  onHighlight: (index: number) => void;
  onEnter: (entry: string) => void;
  /** Backspace in the empty field. */
  onBack: () => void;
  onEscape: () => void;
  ref: Ref<HTMLInputElement>;
}

/** The field for the next entry, with what it could mean. */
export function EntryField({
  label,
  text,
  reading,
  highlighted,
  onText,
  onHighlight,
  onEnter,
  onBack,
  onEscape,
  ref,
}: Props): ReactNode {
  const id = useId();
  const { suggestions, fault } = reading;

  function onKeyDown(event: KeyboardEvent): void {
    const chosen = suggestions[highlighted];
    const shift = (by: number) => () =>
      onHighlight((highlighted + by + suggestions.length) % (suggestions.length || 1));
    const keys: Record<string, (() => void) | false | undefined> = {
      ArrowDown: shift(1),
      ArrowUp: shift(-1),
      Enter: chosen && (() => onEnter(chosen.entry)),
      Backspace: !text && !event.repeat && onBack,
      Escape: onEscape,
    };
    const action = keys[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  return (
    <>
      <Input
        ref={ref}
        label={label}
        placeholder="Dice, such as 31"
        autoFocus
        enterKeyHint="next"
        role="combobox"
        aria-controls={id}
        aria-expanded={suggestions.length > 0}
        aria-activedescendant={suggestions[highlighted] && `${id}-${highlighted}`}
        value={text}
        onChange={({ target }) => onText(target.value)}
        onKeyDown={onKeyDown}
      />
      <div className="row dice-pad">
        {[1, 2, 3, 4, 5, 6].map((die) => (
          <button key={die} onClick={() => onText(/^\d$/.test(text) ? `${text}${die}` : String(die))}>
            {die}
          </button>
        ))}
        <button onClick={() => onText("d")}>Double</button>
      </div>
      <div className="suggestions">
        <ul
          id={id}
          className="plays"
          role="listbox"
          aria-label="Likeliest first"
          hidden={!suggestions.length}
        >
          {suggestions.map(({ entry, label, illegal }, index) => (
            <li
              key={entry}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === highlighted}
              onClick={() => onEnter(entry)}
            >
              <b>{label}</b> {illegal && <span className="error">Record as an illegal play: {illegal}</span>}
            </li>
          ))}
        </ul>
        {fault && <Problem text={fault} />}
      </div>
    </>
  );
}
