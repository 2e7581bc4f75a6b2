/** An SVG picture as a PNG. */

/** Pixels for each of the picture's own: sharp in print and on dense screens. */
const DENSITY = 3;
/** The largest canvas that every browser will make. */
const MOST_PIXELS = 4096 ** 2;
const LONGEST_SIDE = 16_384;
/** The pictures are drawn in dark ink, so they bring their paper in either theme. */
const PAPER = "#fffefb";

export async function pngOf(svg: string): Promise<Blob> {
  const image = await imageOf(svg);
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(
    DENSITY,
    Math.sqrt(MOST_PIXELS / (width * height)),
    LONGEST_SIDE / Math.max(width, height),
  );
  const [across, down] = [width, height].map((side) => Math.max(1, Math.floor(side * scale)));
  const canvas = new OffscreenCanvas(across, down);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = PAPER;
  context.fillRect(0, 0, across, down);
  context.drawImage(image, 0, 0, across, down);
  return canvas.convertToBlob();
}

async function imageOf(svg: string): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}
