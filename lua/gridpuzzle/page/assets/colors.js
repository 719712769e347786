// The colour of a look, and an ink that can be read on it.

// In place of CSS's own, which glare. Each shows on the light floor and on the dark one.
const NAMED_COLORS = new Map(
  Object.entries({
    red: "#d93a3a",
    orange: "#ee8a2c",
    yellow: "#e9b520",
    green: "#238551",
    teal: "#1a9aa0",
    blue: "#2f6fe0",
    purple: "#9a63dd",
    pink: "#e873ab",
    brown: "#a5713f",
    gray: "#97a1b3",
    grey: "#97a1b3",
  }),
);

const SHAPE_COLORS = {
  player: "blue",
  box: "#dc9f52",
  target: "orange",
  hole: "#8590a5",
  sticky: "#4aa564",
  key: "#d29a12",
  door: "#e2ac2b",
  doorway: "#d29a12",
  mine: "red",
  crack: "brown",
  slash: "#3a9fd8",
  backslash: "#3a9fd8",
  apple: "red",
  head: "green",
  ring: "blue",
  spikes: "#8590a5",
  water: "#3a9fd8",
  socket: "#8590a5",
  gate: "red",
  flag: "teal",
  left: "#8590a5",
  right: "#8590a5",
  up: "#8590a5",
  down: "#8590a5",
};

// For looks that name no colour. Red is left to those that ask for it.
const SPARE_COLORS = [
  "#58b7b0",
  "#a683e3",
  "#eba957",
  "#6aa3ec",
  "#8fc06a",
  "#e592bd",
  "#e3cb62",
  "#8d9bb5",
  "#5fc4e3",
  "#bf9a78",
  "#62bd8e",
];

const colorParser = document.createElement("canvas").getContext("2d");

// As "#rrggbb", or undefined if the name is no colour's.
function hexOf(name) {
  colorParser.fillStyle = "transparent";
  colorParser.fillStyle = NAMED_COLORS.get(name) ?? name;
  return colorParser.fillStyle.match(/^#.*/)?.[0];
}

export function colorOf({ color, shape, glyph = "", variant }) {
  const number = variant ?? [...glyph].reduce((sum, char) => sum + char.codePointAt(0), 0);
  const spare = SPARE_COLORS[number % SPARE_COLORS.length];
  const usual = shape === "box" && glyph ? undefined : SHAPE_COLORS[shape];
  return hexOf(color) ?? hexOf(usual) ?? spare;
}

export function inkOn(hex) {
  const channel = (at) => (parseInt(hex.slice(at, at + 2), 16) / 255) ** 2.2;
  const luminance = 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5);
  return luminance > 0.21 ? "#161a22" : "#ffffff";
}
