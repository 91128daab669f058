// Pieces glide to wherever a redrawing has put them. A piece has `data-piece`, and one that is new
// flies in from the piece or `data-anchor` that its `data-from` names.

const GLIDE_MS = 200;
const FLIGHT_MS = 420;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Where pieces were let go, which is not where they lie. @type {Map<string, DOMRect>} */
export const released = new Map();

/** @param {string} name */
const marked = (name) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`[${name}]`)]);

/** Its place in the layout, whatever an animation is doing to it. @param {HTMLElement} piece */
function layoutOf(piece) {
  let [x, y] = [0, 0];
  for (
    let at = /** @type {Element | null} */ (piece);
    at instanceof HTMLElement;
    at = at.offsetParent
  ) {
    [x, y] = [x + at.offsetLeft, y + at.offsetTop];
  }
  return `${x} ${y}`;
}

/** @param {HTMLElement} piece @param {DOMRect} from @param {number} duration */
function fly(piece, from, duration) {
  for (const animation of piece.getAnimations()) if (animation.id === "move") animation.cancel();
  const to = piece.getBoundingClientRect();
  if (!to.width || !from.width) return;
  // A board is drawn to a scale of its own.
  const zoom = to.width / piece.offsetWidth;
  const x = (from.x + from.width / 2 - to.x - to.width / 2) / zoom;
  const y = (from.y + from.height / 2 - to.y - to.height / 2) / zoom;
  const scale = Math.min(from.height / to.height, 2.4);
  const frames = {
    transform: [`translate(${x}px, ${y}px) scale(${scale})`, "none"],
    zIndex: [9, 9],
  };
  piece.animate(frames, { id: "move", duration, easing: "cubic-bezier(0.25, 0.9, 0.3, 1.04)" });
}

/** @param {() => void} redraw */
export function animated(redraw) {
  /** @type {Map<string | undefined, DOMRect>} */
  const seen = new Map();
  const layouts = new Map(marked("data-piece").map((each) => [each.dataset.piece, layoutOf(each)]));
  for (const each of [...marked("data-piece"), ...marked("data-anchor")]) {
    seen.set(each.dataset.piece ?? each.dataset.anchor, each.getBoundingClientRect());
  }
  for (const [name, rect] of released) {
    seen.set(name, rect);
    layouts.set(name, "");
  }
  released.clear();
  redraw();
  for (const piece of stillness.matches ? [] : marked("data-piece")) {
    const { piece: name, from } = piece.dataset;
    const start = seen.get(name) ?? seen.get(from);
    if (start && layouts.get(name) !== layoutOf(piece)) {
      const end = piece.getBoundingClientRect();
      const isFar = Math.hypot(start.x - end.x, start.y - end.y) > innerHeight / 4;
      fly(piece, start, isFar || !seen.has(name) ? FLIGHT_MS : GLIDE_MS);
    }
  }
}

/** @param {string} className @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
function flourish(className, frames, timing) {
  const element = document.body.appendChild(document.createElement("div"));
  element.className = className;
  element.ariaHidden = "true";
  element.animate(frames, { fill: "both", ...timing }).onfinish = () => element.remove();
  return element;
}

/** Words that rise from a seat, such as a stamp. @param {string} text @param {number} seat */
export function bubble(text, seat) {
  const anchor = document.querySelector(`[data-anchor="seat-${seat}"]`);
  const { left, bottom } = anchor?.getBoundingClientRect() ?? { left: innerWidth / 2, bottom: 120 };
  const frames = [
    { opacity: 0, scale: 0.4 },
    { opacity: 1, scale: 1.1, offset: 0.08 },
    { opacity: 1, scale: 1, offset: 0.8 },
    { opacity: 0, scale: 1 },
  ];
  const element = flourish("bubble", frames, { duration: 2200 });
  element.textContent = text;
  element.style.left = `${Math.min(left + 24, innerWidth - element.offsetWidth - 8)}px`;
  element.style.top = `${bottom - 12}px`;
}

export function confetti() {
  for (let number = 0; number < (stillness.matches ? 0 : 70); number++) {
    const [x, drift] = [Math.random() * 100, Math.random() * 40 - 20];
    const turn = `rotate3d(${Math.random()}, ${Math.random()}, 1,`;
    const frames = [
      { transform: `translate(${x}vw, -5vh) ${turn} 0turn)` },
      { transform: `translate(${x + drift}vw, 105vh) ${turn} ${2 + Math.random() * 3}turn)` },
    ];
    const timing = { duration: 1800 + Math.random() * 1600, delay: Math.random() * 700 };
    const scrap = flourish("confetti", frames, { ...timing, easing: "ease-in" });
    scrap.style.setProperty("--hue", String([45, 350, 20, 160, 200][number % 5]));
  }
}
