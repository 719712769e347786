// How the player has fared on a whole pack: a table, or in a playtest a log to send back.
import { byId, counted, html } from "./dom.js";
import { costText } from "./standing.js";

function minutesOf({ milliseconds }) {
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export const winsOf = (records) =>
  `${records.filter(({ isWon }) => isWon).length} of ${counted(records.length, "level")} won`;

function logEntry(label, record) {
  if (!record.events.length && record.milliseconds < 1000) return `${label}: not played`;
  const outcome = record.isWon ? `won in ${counted(record.best, "move")}` : "not won";
  const counts = [
    counted(record.moves, "move"),
    counted(record.undos, "undo"),
    counted(record.restarts, "restart"),
    `time ${minutesOf(record)}`,
  ];
  const lines = [`${label}: ${outcome}`, counts.join(", "), record.events.join(" ")];
  return lines.filter(Boolean).join("\n  ");
}

async function copyLog() {
  byId("log").select();
  try {
    await navigator.clipboard.writeText(byId("log").value);
    byId("copied").textContent = "Copied. Paste it into a message to the designer.";
  } catch {
    byId("copied").textContent = "The log is selected. Copy it, and send it to the designer.";
  }
}

function resultRow({ label, outlook, open }, record) {
  const link = html("button", { class: "link" }, [label]);
  link.onclick = () => {
    byId("results").close();
    open();
  };
  const score = (count, cost) => (typeof cost === "number" ? `cost ${costText(cost)}` : count);
  const best = record.isWon ? score(record.best, record.cost) : undefined;
  const par = outlook?.shortest ? score(outlook.moves.length, outlook.cost) : undefined;
  const cells = [best ?? "–", par ?? "–", minutesOf(record)];
  return html("tr", { class: record.isWon && best === par ? "at-par" : "" }, [
    html("th", { scope: "row" }, [link]),
    ...cells.map((cell) => html("td", {}, [cell])),
  ]);
}

// Each entry has a level's label, the outlook of its start, and a function that opens it.
export function showResults({ title, playtest }, entries, records) {
  const isComplete = records.length > 1 && records.every(({ isWon }) => isWon);
  byId("wins").textContent = isComplete
    ? `You have won all ${records.length} levels`
    : winsOf(records);
  byId("scores").hidden = playtest;
  byId("log").hidden = byId("copy").hidden = !playtest;
  byId("copied").textContent = "";
  if (playtest) {
    const log = entries.map(({ label }, index) => logEntry(label, records[index]));
    byId("log").value = [`Play log of ${title}: ${winsOf(records)}`, ...log].join("\n\n") + "\n";
    byId("log").setSelectionRange(0, 0);
    byId("copy").onclick = copyLog;
  } else {
    const rows = entries.map((entry, index) => resultRow(entry, records[index]));
    byId("scores").tBodies[0].replaceChildren(...rows);
  }
  byId("results").showModal();
}
