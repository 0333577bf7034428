// Knowledge puzzles: the table of worlds, struck out as the dialogue goes on.

import { byId, choices, count, faint, make, row, stepper } from "./dom.js";

let side = ""; // the agent by whose sights the worlds are grouped, if any

export function show(timeline) {
  const { clues, agents } = timeline;
  if (!agents.includes(side)) side = "";
  const body = make("div");
  let heard = clues.length;
  const draw = () => body.replaceChildren(...moment(timeline, heard));
  const label = (at) => (at ? `After ${at} of ${clues.length}` : "Before anyone speaks");
  const controls = stepper({ least: 0, most: clues.length, start: heard, label }, (at) => {
    heard = at;
    draw();
  });
  const sides = [["", "All worlds"], ...agents.map((agent) => [agent, `${agent}'s side`])];
  const group = make("div", { class: "choices", role: "group", "aria-label": "Whose side" });
  choices(group, sides, side, (agent) => {
    side = agent;
    draw();
  });
  controls.append(make("span", { class: "spacer" }), group);
  byId("timeline").replaceChildren(controls, body);
}

/** The table once the first `heard` clues have been said. */
function moment(timeline, heard) {
  const { clues, worlds, fields } = timeline;
  const clue = clues[heard - 1];
  const past = new Set(clues.slice(0, heard).map((each) => each.clue));

  function worldRow({ values, falls_at: fallsAt, why }) {
    const state = !past.has(fallsAt) ? null : fallsAt === clue.clue ? "falls" : "gone";
    const reason = { falls: why, gone: `Fell to clue ${fallsAt}.` }[state];
    const cells = values.map((value) => make("td", {}, state ? make("s", {}, value) : value));
    return make("tr", { class: state }, cells, make("td", { class: "why" }, reason));
  }

  function groupRows({ sees, groups, group_of: groupOf }) {
    return groups.flatMap((sight, index) => {
      const alike = worlds.filter((_, place) => groupOf[place] === index);
      const told = sees.length ? `sees ${sight} (${sees.join(", ")})` : "has been told nothing";
      const heading = make("th", { colspan: fields.length + 1 }, `${side} ${told}`);
      return [make("tr", {}, heading), ...alike.map(worldRow)];
    });
  }

  const view = side && ((clue ?? clues[0])?.views ?? timeline.final_views)[side];
  const rows = view ? groupRows(view) : worlds.map(worldRow);
  const left = clue?.left ?? timeline.total;
  const head = make("thead", {}, row("th", [...fields, ""]));
  const table = make("table", {}, head, make("tbody", {}, rows));
  const tally = make("p", { class: "faint" }, count(left), ` world${left === "1" ? "" : "s"} left.`);
  if (timeline.not_shown !== "0") tally.append(" Not shown: ", count(timeline.not_shown), ".");
  return [
    make("blockquote", { "aria-live": "polite" }, clue && `${clue.clue}. ${clue.text}`, tally),
    make("div", { class: "scroll tall", tabindex: 0 }, table),
    ...(timeline.agents_not_shown ? [faint(`${timeline.agents_not_shown} more agents.`)] : []),
  ];
}
