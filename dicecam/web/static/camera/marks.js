// Draws over the camera's picture: a ring and a face for each die, and shade outside the play area.

export const WHOLE = [0, 0, 1, 1];
const LABELS = { pin: "PIN", blank: "", strike: "X", spare: "/", other: "–" };
const SHADE = "rgba(0, 0, 0, 0.6)";

// Places and sizes are shares of the picture; an area is left, top, right and bottom. The players drew one, and
// dicecam may have learnt one from where dice land.
export function drawMarks(canvas, marks, drawn, learnt) {
  const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
  const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.fillStyle = SHADE;
  pen.fillRect(0, 0, width, height);
  const box = ([x, y, right, bottom]) => [x * width, y * height, (right - x) * width, (bottom - y) * height];
  pen.clearRect(...box(drawn));
  if (learnt && String(drawn) === String(WHOLE)) {
    Object.assign(pen, { strokeStyle: "white", lineWidth: devicePixelRatio });
    pen.setLineDash([6, 6]);
    pen.strokeRect(...box(learnt));
  }
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  for (const mark of marks) drawMark(pen, mark, mark.x * width, mark.y * height, 0.56 * mark.size * width);
}

function drawMark(pen, { face, unsure }, x, y, radius) {
  const label = (LABELS[face] ?? face) + (unsure ? "?" : "");
  pen.font = `700 ${Math.max(11 * devicePixelRatio, 1.2 * radius)}px sans-serif`;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  if (label) {
    pen.fillStyle = SHADE;
    pen.fill();
  }
  const colour = unsure ? "#ffc233" : face === "pin" ? "#ff8a7a" : "#8ff0b4";
  for (const [style, thickness] of [["black", 3.5], [colour, 1.7]]) {
    pen.strokeStyle = pen.fillStyle = style;
    pen.lineWidth = thickness * devicePixelRatio;
    pen.setLineDash(unsure && style !== "black" ? [5, 4] : []);
    pen.stroke();
    pen[style === "black" ? "strokeText" : "fillText"](label, x, y);
  }
}
