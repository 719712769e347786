// Reads the numbers that engine/scene/digits.lua writes.
const DIGIT_VALUES = new Uint8Array(128);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((char, value) => {
  DIGIT_VALUES[char.charCodeAt(0)] = value;
});

export class Digits {
  at = 0;

  constructor(text) {
    this.text = text;
  }

  get done() {
    return this.at >= this.text.length;
  }

  next() {
    for (let number = 0, scale = 1; ; scale *= 32) {
      const digit = DIGIT_VALUES[this.text.charCodeAt(this.at++)] ?? 0;
      number += (digit & 31) * scale;
      if (digit < 32) return number;
    }
  }
}

// What `read` makes of the digits, again and again until none is left.
export function readAll(text, read) {
  const digits = new Digits(text);
  const items = [];
  while (!digits.done) items.push(read(digits));
  return items;
}

export const readNumbers = (text) => readAll(text, (digits) => digits.next());

// The numbers in groups of `width`.
export const readRecords = (text, width) =>
  readAll(text, (digits) => Array.from({ length: width }, () => digits.next()));
