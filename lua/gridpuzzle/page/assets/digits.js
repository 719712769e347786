// Reads the numbers that page/digits.lua writes.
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

export function readNumbers(text) {
  const digits = new Digits(text);
  const numbers = [];
  while (!digits.done) numbers.push(digits.next());
  return numbers;
}

// The numbers in groups of `width`.
export function readRecords(text, width) {
  const numbers = readNumbers(text);
  const record = (_, index) => numbers.slice(index * width, (index + 1) * width);
  return Array.from({ length: numbers.length / width }, record);
}
