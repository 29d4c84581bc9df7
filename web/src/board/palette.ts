// The board's colours are attributes and not CSS, so that its SVG can leave the page as a picture.

export const PALETTE = {
  frame: ["#5b3f2c", "#3f2a1d"],
  numbers: "#e2cfb4",
  tray: "#2c1d14",
  felt: ["#43806f", "#346a5c"],
  points: ["#8db8a5", "#245246"],
  best: "#ffd35c",
  rival: "#ff8f78",
  light: { face: ["#fffdf7", "#e6dcc6"], rim: "#9c8f74", ring: "#cdc0a4", ink: "#23272d" },
  dark: { face: ["#434a56", "#191c22"], rim: "#0b0d10", ring: "#606a79", ink: "#f7f2e6" },
} as const;
