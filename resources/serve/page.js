// Names come from checkpoints and files, so they reach the page only through textContent and fillText.

const COLORS = ["#3d7bff", "#ff7a1a", "#12c48b", "#f0388a", "#9061ff", "#14c8e6",
                "#ffcf24", "#8fd61e", "#d545e8", "#f5463d", "#0f9aa8", "#ffa1c5"];
const LONGEST_MASK_SIDE = 2048;
const LONGEST_NAME = 40;
const TAG_HEIGHT = 20;
const MARGIN = 8;

// The server puts the words in double braces into its language.
const element = (id) => document.getElementById(id);
const colorOf = (found) => COLORS[found.class % COLORS.length];
const counted = (count, one, many) => (count === 1 ? one : many).replace("%1", count.toLocaleString());

let token = "";
let model = null;
let file = null;
let shown = null; // The image's size, bitmap, answers and masks.
let focused = null;
let pending = null;

function showProblem(text) {
  element("problem").textContent = text;
  element("problem").hidden = !text;
}

async function ask(path, options = {}) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { ...options, headers }).catch(() => {
    throw new Error("{{The server does not answer. It may have been stopped.}}");
  });
  const body = await response.json().catch(() => ({}));
  if (!response.ok) {
    const message = body.error ?? "{{The server answered with status %1.}}".replace("%1", response.status);
    throw Object.assign(new Error(message), { status: response.status });
  }
  return { body, headers: response.headers };
}

// COCO's compressed run lengths: five bits to a character, each run as its difference from the one two back.
function runsOf(counts) {
  const runs = [];
  for (let at = 0; at < counts.length; ) {
    let value = 0;
    let scale = 1;
    let bits;
    do {
      bits = counts.charCodeAt(at++) - 48;
      value += (bits & 31) * scale;
      scale *= 32;
    } while (bits & 32);
    if (bits & 16) value -= scale;
    runs.push(runs.length > 2 ? value + runs[runs.length - 2] : value);
  }
  return runs;
}

// Runs go down the columns, and start outside the object.
function drawMasks(answers, width, height) {
  const masked = answers.filter((found) => found.mask);
  if (!masked.length) return null;
  const gain = Math.min(1, LONGEST_MASK_SIDE / Math.max(width, height));
  const layer = new OffscreenCanvas(Math.ceil(width * gain), Math.ceil(height * gain));
  const pen = layer.getContext("2d");
  for (const found of masked.reverse()) {
    pen.fillStyle = colorOf(found);
    let position = 0;
    runsOf(found.mask.counts).forEach((length, index) => {
      const end = position + length;
      while (index % 2 && position < end) {
        const top = position % height;
        const span = Math.min(end - position, height - top);
        pen.fillRect(Math.floor(Math.floor(position / height) * gain), top * gain, 1, span * gain);
        position += span;
      }
      position = end;
    });
  }
  return layer;
}

function drawTag(pen, found, x, y, right) {
  const name = found.name.length > LONGEST_NAME ? `${found.name.slice(0, LONGEST_NAME)}…` : found.name;
  const text = `${name} ${found.score.toFixed(2)}`;
  const width = pen.measureText(text).width + 12;
  const left = Math.max(0, Math.min(x, right - width));
  const [red, green, blue] = colorOf(found).match(/\w\w/g).map((pair) => parseInt(pair, 16));
  pen.fillStyle = colorOf(found);
  pen.beginPath();
  pen.roundRect(left, y, width, TAG_HEIGHT, 3);
  pen.fill();
  pen.fillStyle = 0.299 * red + 0.587 * green + 0.114 * blue > 148 ? "#14161b" : "#fff";
  pen.fillText(text, left + 6, y + 14);
}

function drawAnswers(pen, gain, width) {
  pen.font = "600 12px Inter, system-ui, sans-serif";
  pen.lineWidth = 2;
  if (model.task === "classify") {
    if (shown.answers.length) drawTag(pen, shown.answers[0], MARGIN, MARGIN, width);
    return;
  }
  for (const found of shown.answers.toReversed()) {
    const [x1, y1, x2, y2] = found.box.map((value) => value * gain);
    pen.globalAlpha = focused && focused !== found ? 0.2 : 1;
    pen.strokeStyle = colorOf(found);
    pen.beginPath();
    pen.roundRect(x1, y1, x2 - x1, y2 - y1, 3);
    pen.stroke();
    drawTag(pen, found, x1 - 1, Math.max(0, y1 - TAG_HEIGHT + 1), width);
  }
}

function draw() {
  const canvas = element("canvas");
  canvas.hidden = !shown;
  element("empty").hidden = Boolean(shown);
  if (!shown) return;
  const [across, down] = [canvas.clientWidth, canvas.clientHeight];
  canvas.width = across * devicePixelRatio;
  canvas.height = down * devicePixelRatio;
  const gain = Math.min((across - 2 * MARGIN) / shown.width, (down - 2 * MARGIN) / shown.height);
  const [width, height] = [shown.width * gain, shown.height * gain];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate((across - width) / 2, (down - height) / 2);
  pen.imageSmoothingQuality = "high";
  pen.fillStyle = "#6b7280";
  if (shown.bitmap) pen.drawImage(shown.bitmap, 0, 0, width, height);
  else pen.fillRect(0, 0, width, height);
  pen.globalAlpha = 0.4;
  if (shown.masks) pen.drawImage(shown.masks, 0, 0, width, height);
  pen.globalAlpha = 1;
  drawAnswers(pen, gain, width);
}

function rowOf(found) {
  const row = document.createElement("li");
  const cells = { dot: "", name: found.name, bar: "", score: found.score.toFixed(2) };
  for (const [className, textContent] of Object.entries(cells))
    row.append(Object.assign(document.createElement("span"), { className, textContent }));
  row.title = found.name;
  row.tabIndex = 0;
  row.style.setProperty("--color", colorOf(found));
  row.style.setProperty("--score", `${100 * found.score}%`);
  const focus = (target) => () => {
    focused = target;
    draw();
  };
  row.onpointerenter = row.onfocus = focus(found);
  row.onpointerleave = row.onblur = focus(null);
  return row;
}

function show(result, caption) {
  shown?.bitmap?.close();
  shown = result;
  focused = null;
  const answers = result?.answers ?? [];
  element("caption").textContent = caption;
  element("count").textContent =
    !result ? "{{Answers}}" : model.task === "classify" ? "{{Best answers}}" : counted(answers.length, "{{%1 object}}", "{{%1 objects}}");
  element("note").hidden = answers.length > 0;
  element("note").textContent = result
    ? "{{Nothing was found here. A lower confidence shows the model's weaker guesses.}}"
    : "{{What the model finds is listed here.}}";
  element("list").replaceChildren(...answers.map(rowOf));
  element("json").textContent = result ? `[${answers.map((found) => JSON.stringify(found)).join(",\n ")}]` : "";
  draw();
}

// Null where the browser cannot read the format, or does not turn the image as the server did.
async function bitmapOf(image, width, height) {
  const bitmap = await createImageBitmap(image).catch(() => null);
  return bitmap?.width === width && bitmap.height === height ? bitmap : null;
}

async function predict(image) {
  if (!image || !model) return;
  file = image;
  pending?.abort();
  pending = new AbortController();
  const { signal } = pending;
  element("caption").textContent = `${image.name} · {{Running the model…}}`;
  try {
    const path = `predict?conf=${model.conf}`;
    const { body: answers, headers } = await ask(path, { method: "POST", body: image, signal });
    const [width, height] = headers.get("X-Picture-Size").split("x").map(Number);
    const bitmap = await bitmapOf(image, width, height);
    if (signal.aborted) return;
    const milliseconds = Number(headers.get("Server-Timing").split("=")[1]);
    const facts = [image.name, `${width} × ${height}`, `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`];
    if (!bitmap) facts.push("{{this browser cannot show the image itself}}");
    const cut = "{{Only the best %1 objects are listed. Serve the model with a higher --max-objects to see all.}}";
    showProblem(headers.has("X-Sortie-Warning") ? cut.replace("%1", model.max_objects) : "");
    show({ width, height, bitmap, answers, masks: drawMasks(answers, width, height) }, facts.join(" · "));
  } catch (error) {
    if (signal.aborted) return;
    show(null, "");
    showProblem(`${image.name}: ${error.message}`);
  }
}

function showModel() {
  const kind = { detect: "{{boxes}}", segment: "{{boxes and masks}}", classify: "{{classifier}}" }[model.task];
  const classes = counted(model.classes.length, "{{%1 class}}", "{{%1 classes}}");
  const post = `--data-binary @image.jpg ${new URL("predict", location.href)}`;
  document.title = `${model.name} · Sortie`;
  element("name").textContent = model.name;
  element("facts").textContent = [model.family, kind, classes, `${model.size} px`].join(" · ");
  element("confidence").value = model.conf;
  element("figure").textContent = model.conf.toFixed(2);
  element("settings").hidden = model.task === "classify";
  element("curl").textContent = token
    ? `echo "Authorization: Bearer $SORTIE_SERVE_TOKEN" | curl -H @- ${post}`
    : `curl ${post}`;
  element("choose").disabled = false;
  element("workspace").hidden = false;
}

async function connect() {
  try {
    model = (await ask("model")).body;
    element("unlock").hidden = true;
    showProblem("");
    showModel();
  } catch (error) {
    const needsToken = error.status === 401;
    element("facts").textContent = "{{Not connected}}";
    element("unlock").hidden = !needsToken;
    showProblem(needsToken && !token ? "" : error.message);
    if (needsToken) element("token").select();
  }
}

element("unlock").onsubmit = (event) => {
  event.preventDefault();
  token = element("token").value.trim().replace(/[^!-~]/g, "?"); // fetch() throws on other characters.
  connect();
};
element("choose").onclick = () => element("file").click();
element("file").onchange = ({ target }) => {
  predict(target.files[0]);
  target.value = ""; // So that the same file can be chosen again.
};
element("confidence").oninput = ({ target }) => {
  model.conf = Number(target.value);
  element("figure").textContent = model.conf.toFixed(2);
};
element("confidence").onchange = () => predict(file);
document.onpaste = (event) => predict(event.clipboardData.files[0]);
document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  predict(event.dataTransfer.files[0]);
};
new ResizeObserver(draw).observe(element("view"));
connect();
