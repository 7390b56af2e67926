// The roles' colours, which are also their filter.
import { setText } from "./dom.js";

export class Legend {
  constructor(root, toggle) {
    this.buttons = [...root.querySelectorAll(".ns-legend button")];
    this.other = root.querySelector(".ns-legend > span");
    for (const button of this.buttons) button.addEventListener("click", () => toggle(button.dataset.role));
  }

  has(role) {
    return this.buttons.some(({ dataset }) => dataset.role === role);
  }

  // A pressed role counts the `chosen` sentences. Any other counts those of the `whole` summary, which a press shows.
  draw(pressed, chosen, whole) {
    for (const button of this.buttons) {
      const { role } = button.dataset;
      const isPressed = pressed.includes(role);
      button.disabled = false;
      button.setAttribute("aria-pressed", isPressed);
      setText(button.lastElementChild, (isPressed ? chosen : whole).filter((one) => one.role === role).length || "");
    }
    if (this.other) this.other.hidden = chosen.every(({ role }) => role);
  }
}

// The sentences with these roles, and how many to show: those among the first `length`, and at least one of each role.
export function withRoles(ranked, length, roles) {
  const bests = roles.map((role) => ranked.find((one) => one.role === role));
  const own = ranked.filter(({ role }) => roles.includes(role));
  const shown = own.filter((one) => one.rank <= length || bests.includes(one));
  return [[...new Set([...shown, ...own])], shown.length];
}
