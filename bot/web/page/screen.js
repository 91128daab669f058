// Fits the page to its screen and keyboard, and notices whether anyone is there.

const IDLE_MS = 5 * 60_000;
const DIRECTIONS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

export const isWide = () => document.documentElement.classList.contains("wide");
const isTyping = () => document.activeElement instanceof HTMLInputElement;

/** Everything is sized in rem: 22.5 by 40 upright, and 48 by 27 on its side. @param {() => void} redraw */
export function fitToScreen(redraw) {
  const root = document.documentElement;
  let [rem, lastWidth] = [16, 0];
  const fit = () => {
    const { clientWidth: width, clientHeight } = root;
    // A keyboard takes room, but must not shrink the pieces.
    if (!isTyping() || width !== lastWidth) {
      const isOnItsSide = width > clientHeight * 1.15;
      rem = isOnItsSide
        ? Math.min(width / 48, clientHeight / 27)
        : Math.min(width / 22.5, clientHeight / 40);
      root.classList.toggle("wide", isOnItsSide);
      root.style.fontSize = `${rem}px`;
      lastWidth = width;
    }
    const visible = visualViewport?.scale === 1 ? visualViewport : null;
    const height = visible?.height ?? clientHeight;
    root.style.setProperty("--height", `${height}px`);
    root.style.setProperty("--top", `${visible?.offsetTop ?? 0}px`);
    root.classList.toggle("squeezed", height < rem * (isWide() ? 24 : 34));
    redraw();
  };
  addEventListener("resize", fit);
  visualViewport?.addEventListener("resize", fit);
  visualViewport?.addEventListener("scroll", fit);
  fit();
}

/** A page that is left open on a desk must not keep reminders from its player. @param {(on: boolean) => void} look */
export function watchPresence(look) {
  let timer = 0;
  /** @param {Event} [event] */
  const stir = (event) => {
    if (!isTyping())
      document.documentElement.classList.toggle("keyboard", event?.type === "keydown");
    look(!document.hidden);
    clearTimeout(timer);
    timer = setTimeout(() => look(false), IDLE_MS);
  };
  for (const name of ["visibilitychange", "pointerdown", "keydown"]) {
    document.addEventListener(name, stir, true);
  }
  stir();
}

/** @param {Element} element */
function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** An arrow goes to the nearest control that way. @param {KeyboardEvent} event */
export function moveFocus(event) {
  const [across, down] = DIRECTIONS.get(event.key) ?? [0, 0];
  if (!(across || down) || isTyping() || event.shiftKey || event.altKey || event.metaKey) return;
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const [x, y] = middleOf(document.activeElement ?? scope);
  let [best, least] = [/** @type {HTMLElement | null} */ (null), Infinity];
  for (const control of scope.querySelectorAll("button:enabled:not([tabindex='-1']), input")) {
    const [toX, toY] = middleOf(control);
    const ahead = (toX - x) * across + (toY - y) * down;
    const distance = ahead + 3 * Math.abs((toX - x) * down + (toY - y) * across);
    if (ahead > 8 && distance < least && control instanceof HTMLElement && control.offsetWidth) {
      [best, least] = [control, distance];
    }
  }
  best?.focus();
  if (best) event.preventDefault();
}
