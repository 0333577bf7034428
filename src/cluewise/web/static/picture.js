// The library's picture, with a button over each cell that can be pointed at.

import { byId, download, make } from "./dom.js";

const LEAST_SCALE = 0.6; // below this the words are too small, so the picture scrolls
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let shown = null;
let current = null; // the name of the one cell that the Tab key stops at

export function save() {
  if (shown) download("puzzle.svg", "image/svg+xml", shown.svg);
}

export function forget() {
  shown = null;
}

export function show(drawing, onSpot) {
  shown = drawing;
  const { svg, width, height, spots } = drawing;
  const title = new RegExp("<title>(.*)</title>").exec(svg)?.[1] ?? "The puzzle";
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: title });
  const canvas = make("div", { class: "canvas" }, image);
  Object.assign(canvas.style, {
    maxWidth: `${width}px`,
    minWidth: `${width * LEAST_SCALE}px`,
    aspectRatio: `${width} / ${height}`,
  });
  const buttons = new Map(spots.map((spot) => [spot, button(spot)]));

  function button(spot) {
    const element = make("button", {
      "aria-label": spot.name,
      tabindex: -1,
      focus: () => moveTo(spot),
      keydown: (event) => {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        buttons.get(nearest(spots, spot, ARROWS[event.key]))?.focus();
      },
      click: () => {
        for (const other of buttons.values()) other.ariaCurrent = other === element || null;
        onSpot(spot);
      },
    });
    ["left", "top", "width", "height"].forEach((side, index) => {
      element.style[side] = `${(100 * spot.box[index]) / (index % 2 ? height : width)}%`;
    });
    return element;
  }

  function moveTo(spot) {
    current = spot.name;
    for (const [other, element] of buttons) element.tabIndex = other === spot ? 0 : -1;
  }

  const hadFocus = byId("picture").contains(document.activeElement);
  canvas.append(...buttons.values());
  byId("picture").replaceChildren(canvas);
  const stop = spots.find(({ name }) => name === current) ?? spots[0];
  if (stop) moveTo(stop);
  if (stop && hadFocus) buttons.get(stop).focus();
}

/** The closest spot in a direction, preferring those straight ahead. */
function nearest(spots, from, [across, down]) {
  const middle = ({ box: [x, y, width, height] }) => [x + width / 2, y + height / 2];
  const [x0, y0] = middle(from);
  let [best, least] = [null, Infinity];
  for (const spot of spots) {
    const [x, y] = middle(spot);
    const ahead = (x - x0) * across + (y - y0) * down;
    const distance = ahead + 4 * Math.abs((x - x0) * down + (y - y0) * across);
    if (ahead > 1 && distance < least) [best, least] = [spot, distance];
  }
  return best;
}
