/** An SVG picture, or the stage, as a PNG. */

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

/** For a moment of a search, which only the stage can draw. */
export function pngOfStage(): Promise<Blob> {
  const stage = document.getElementById("stage") as HTMLCanvasElement;
  return new Promise((resolve, reject) => stage.toBlob((png) => (png ? resolve(png) : reject())));
}

async function imageOf(svg: string): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}
