// The slider and the number box.
import { counted, setText } from "./dom.js";

const SLIDER_RANGE = 40;

export class LengthControl {
  constructor(root, ownLength, choose) {
    const [slider, number] = root.querySelectorAll("input");
    Object.assign(this, { slider, number, reach: Math.max(SLIDER_RANGE, 2 * ownLength) });
    slider.addEventListener("input", () => choose(slider.valueAsNumber));
    number.addEventListener("input", () => number.valueAsNumber >= 1 && choose(Math.round(number.valueAsNumber)));
    number.addEventListener("change", () => (number.value = slider.value));
  }

  draw(chosen, longest) {
    const [{ slider, number }, { length }] = [this, chosen];
    const words = counted(chosen.reduce((sum, one) => sum + one.words, 0), "word");
    this.reach = Math.max(this.reach, length);
    slider.disabled = number.disabled = !longest;
    slider.max = Math.min(this.reach, longest);
    slider.value = length;
    const share = Math.max(length - 1, 0) / Math.max(slider.max - 1, 1);
    slider.style.setProperty("--filled", `calc(10px + (100% - 20px) * ${share})`);
    slider.setAttribute("aria-valuetext", `${counted(length, "sentence")}, ${words}`);
    number.max = longest;
    // What is being typed stays, even an empty box or a number that is too large.
    if (document.activeElement !== number) number.value = length;
    setText(number.nextElementSibling, `${length === 1 ? "sentence" : "sentences"}, ${words}`);
  }
}
