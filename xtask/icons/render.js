// Renders the PNGs of public/icons/ from icon.svg and preview.svg here:
//
//     cargo xtask exec node xtask/icons/render.js
//
// The preview's title needs the fonts Noto Serif and Noto Serif Devanagari.

import { readFileSync } from "node:fs";
import sharp from "sharp";

const icon = readFileSync("xtask/icons/icon.svg", "utf8");
const [defs] = /** @type {string[]} */ (icon.match(/<defs>.*<\/defs>/s));
const preview = readFileSync("xtask/icons/preview.svg", "utf8").replace("<defs/>", defs);

/**
 * The icon with square corners, for a system that cuts its own shape.
 * @param {number} margin How much more to show on each side, in the icon's 512 units.
 */
function uncut(margin) {
  const side = 512 + 2 * margin;
  return icon.replace(' clip-path="url(#tile)"', "").replace("0 0 512 512", `${-margin} ${-margin} ${side} ${side}`);
}

/** @type {[name: string, svg: string, width: number][]} */
const PICTURES = [
  ["favicon", icon, 48],
  ["icon-192", icon, 192],
  ["icon-512", icon, 512],
  // Only the middle circle, of four fifths the width, is sure to show.
  ["maskable-512", uncut(72), 512],
  ["apple-touch-icon", uncut(0), 180],
  ["preview", preview, 1200],
];

for (const [name, svg, width] of PICTURES) {
  const picture = sharp(Buffer.from(svg), { density: 144 }).resize(width);
  const { size } = await picture.png({ palette: true, effort: 10, dither: 0.5 }).toFile(`public/icons/${name}.png`);
  console.log(`${name}.png: ${size} bytes`);
}
