import { el } from "#viewer/ui/dom.js";
import { theme } from "#viewer/ui/theme.js";

/** A canvas with a pixel for each of the screen's. It repaints when its size or the theme changes. */
export class Surface {
  /** In CSS pixels, in which `paint` draws. */
  width = 0;
  height = 0;
  density = 1;

  /**
   * @param {(context: CanvasRenderingContext2D) => void} paint
   * @param {AbortSignal} signal
   */
  constructor(paint, signal) {
    this.paint = paint;
    this.canvas = el("canvas");
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    const observer = new ResizeObserver(([entry]) => {
      ({ width: this.width, height: this.height } = entry.contentRect);
      this.repaint();
    });
    observer.observe(this.canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    theme.addEventListener("change", () => this.repaint(), { signal });
    // The window's zoom, or a move to another screen, changes the density.
    addEventListener("resize", () => this.density !== devicePixelRatio && this.repaint(), {
      signal,
    });
  }

  repaint() {
    if (this.width === 0 || this.height === 0) return;
    const { canvas, context } = this;
    this.density = devicePixelRatio;
    const width = Math.round(this.width * this.density);
    const height = Math.round(this.height * this.density);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    context.clearRect(0, 0, width, height);
    context.save();
    context.scale(this.density, this.density);
    context.lineJoin = context.lineCap = "round";
    this.paint(context);
    context.restore();
  }

  /** @param {MouseEvent} event */
  placeOf(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }
}
