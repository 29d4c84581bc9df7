import { useCallback, useState } from "react";

/** State that belongs to one `key`, such as a position, and starts afresh whenever that changes. */
export function useKeyed<T>(key: unknown, initial: T): [T, (value: T) => void] {
  const [state, setState] = useState({ key, value: initial });
  if (state.key !== key) setState({ key, value: initial });
  const set = useCallback((value: T) => setState((now) => (now.key === key ? { key, value } : now)), [key]);
  return [state.key === key ? state.value : initial, set];
}
