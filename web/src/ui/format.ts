/** With a sign, and a real minus. */
export function signed(value: number, digits = 3): string {
  const size = Math.abs(value).toFixed(digits);
  return `${value < 0 && Number(size) > 0 ? "−" : "+"}${size}`;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** Such as `1 match` or `1,000 matches`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function matchLength(length: number): string {
  return length ? `${length}-point match` : "Money play";
}

/** The local date, such as `2020-01-31`. */
export function day(time = Date.now()): string {
  return new Date(time).toLocaleDateString("sv");
}
