import { type LucideIcon, TriangleAlert, X } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useId, useRef } from "react";

import { capitalised } from "./format";

export function IconButton({
  label,
  icon: Icon,
  ...rest
}: { label: string; icon: LucideIcon } & ComponentProps<"button">): ReactNode {
  return (
    <button type="button" className="icon" aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, text: string])[];
  onChange: (value: T) => void;
}

/** A few options side by side. */
export function Segments<T>({ label, value, options, onChange }: ChoiceProps<T>): ReactNode {
  const name = useId();
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <div className="segments">
        {options.map(([option, text], index) => (
          <label key={index}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select<T>({ label, value, options, onChange }: ChoiceProps<T>): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onChange={({ target }) =>
          options[target.selectedIndex] && onChange(options[target.selectedIndex]![0])
        }
      >
        {options.map(([, text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Input({ label, ...rest }: { label: string } & ComponentProps<"input">): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <input autoComplete="off" autoCapitalize="off" spellCheck={false} {...rest} />
    </label>
  );
}

export function Check({ label, value, onChange }: Omit<ChoiceProps<boolean>, "options">): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

/** A button that asks for files. */
export function FilePicker({
  children,
  onFiles,
  ...rest
}: { onFiles: (files: File[]) => unknown; webkitdirectory?: "" } & ComponentProps<"input">): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = "";
        }}
        {...rest}
      />
    </>
  );
}

/** A table's row of headings. */
export function ColumnHeads({ names }: { names: string[] }): ReactNode {
  return (
    <thead>
      <tr>
        {names.map((name) => (
          <th key={name} scope="col">
            {name}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function Problem({ text, children }: { text: string; children?: ReactNode }): ReactNode {
  return (
    <div className="problem" role="alert">
      <TriangleAlert />
      <span>{capitalised(text)}</span>
      {children}
    </div>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useEffect(() => dialog.current?.showModal(), [dialog]);
  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby={id}>
      <div className="stack">
        <div className="row spread">
          <h2 id={id}>{title}</h2>
          <IconButton label="Close" icon={X} onClick={() => dialog.current?.close()} />
        </div>
        {children}
      </div>
    </dialog>
  );
}
