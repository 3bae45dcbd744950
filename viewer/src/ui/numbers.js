const wholeFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const shortFormat = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

/** @param {number} value */
export const whole = (value) => wholeFormat.format(value);

/** @param {number} value */
export const short = (value) => shortFormat.format(value);

/** @param {number} share */
export const percent = (share, digits = 1) => `${(share * 100).toFixed(digits)}%`;

/** @param {number} ms */
export const milliseconds = (ms) => `${ms < 0.01 ? "< 0.01" : short(ms)} ms`;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * Round numbers for an axis, which cover `low` to `high` in about `count` steps.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 * @param {number} least The smallest step that means anything.
 */
export function ticksOver(low, high, count, least = 0) {
  const rough = Math.max((high - low) / count, least) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const length = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/**
 * Short labels for an axis, with as many digits as tell the ticks apart.
 * @param {number[]} ticks
 */
export function tickLabels(ticks) {
  for (let digits = 3; ; digits++) {
    const { format } = new Intl.NumberFormat("en", {
      notation: "compact",
      maximumSignificantDigits: digits,
    });
    if (ticks.every((tick) => Number(tick.toPrecision(digits)) === Number(tick.toPrecision(12)))) {
      return ticks.map(format);
    }
  }
}
