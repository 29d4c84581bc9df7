import { useEffect } from "react";
import { tinykeys } from "tinykeys";

/** Whether a key or a paste is meant for a field or a dialog, and not for the screen. */
export function isForField({ target }: Event): boolean {
  return target instanceof Element && !!target.closest("input, textarea, select, dialog");
}

/** The screen's shortcuts. Enter is left to a button or a link that has the focus, except on the board. */
export function useKeys(bindings: Record<string, (() => unknown) | false | undefined>): void {
  useEffect(() => {
    const handler = (action: () => unknown) => (event: KeyboardEvent) => {
      const isPress =
        event.key === "Enter" &&
        (event.target as Element).closest("a, summary, button:not([aria-disabled=true])");
      if (isForField(event) || isPress) return;
      event.preventDefault();
      action();
    };
    const active = Object.entries(bindings).flatMap(([keys, action]) =>
      action ? [[keys, handler(action)] as const] : [],
    );
    return tinykeys(window, Object.fromEntries(active));
  });
}
