// Sends the controls to the server and shows its answer. Nothing is classified here.
// The preview replaces the body after a save, so every listener is on the document.
{
  const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };
  const STEPS_WITH_SHIFT = 10;

  const part = (name) => document.getElementById(`explore-${name}`);
  const form = () => document.getElementById("explore");
  const query = () => new URLSearchParams(new FormData(form())).toString();
  const axes = () => JSON.parse(part("figure").dataset.axes);
  const field = (axis) => form().querySelectorAll("[name=value]")[axis.feature];

  function show(html) {
    const view = new DOMParser().parseFromString(html, "text/html");
    // The elements themselves stay, so that the figure keeps the pointer and the focus.
    for (const fresh of [...view.body.children]) {
      const shown = document.getElementById(fresh.id);
      Object.assign(shown.dataset, fresh.dataset);
      shown.replaceChildren(...fresh.childNodes);
    }
  }

  async function ask(asked) {
    const response = await fetch(`${location.pathname}?${asked}`);
    const text = await response.text();
    if (response.ok) show(text);
    part("status").textContent = response.ok ? "" : text;
  }

  // One request at a time, so no reply can overtake another. Moves made meanwhile become one.
  let answered = Promise.resolve();
  let isQueued = false;
  function update() {
    form().querySelector("output").value = form().elements.k.value;
    if (isQueued) return;

    isQueued = true;
    answered = answered
      .then(() => {
        isQueued = false;
        return ask(query());
      })
      // The preview itself says when the server has stopped.
      .catch(() => {});
  }

  function move(axis, value) {
    const within = Math.min(Math.max(value, axis.low + axis.step / 2), axis.high - axis.step / 2);
    const rounded = Math.round(within / axis.step) * axis.step;
    // Fifteen digits drop what the multiplication adds.
    field(axis).value = Number(rounded.toPrecision(15));
  }

  function drag(event) {
    const toFigure = part("figure").querySelector("svg").getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toFigure);
    axes().forEach((axis, number) => {
      const share = ([x, y][number] - axis.low_at) / (axis.high_at - axis.low_at);
      move(axis, axis.low + share * (axis.high - axis.low));
    });
    update();
  }

  async function copyTask() {
    await answered;
    await navigator.clipboard.writeText(part("task").textContent);
    part("status").textContent = part("status").dataset.copied;
  }

  document.addEventListener("input", update);
  document.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("click", (event) => event.target === part("copy") && copyTask());

  document.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !part("figure")?.contains(event.target)) return;
    part("figure").setPointerCapture(event.pointerId);
    drag(event);
  });

  document.addEventListener("pointermove", (event) => {
    if (part("figure")?.hasPointerCapture(event.pointerId)) drag(event);
  });

  document.addEventListener("keydown", (event) => {
    if (event.target !== part("figure") || !(event.key in ARROWS)) return;
    const [number, direction] = ARROWS[event.key];
    const axis = axes()[number];
    if (!axis) return;

    event.preventDefault();
    const steps = event.shiftKey ? STEPS_WITH_SHIFT : 1;
    move(axis, (Number(field(axis).value) || 0) + direction * steps * axis.step);
    update();
  });
}
