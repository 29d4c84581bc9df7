import { HEIGHT, WIDTH } from "../board/geometry";

const [MARGIN, LINE] = [24, 38];

/** A board as a PNG, with lines of text below it. */
export async function picture(board: SVGSVGElement, lines: string[]): Promise<Blob> {
  const svg = board.cloneNode(true) as SVGSVGElement;
  svg.setAttribute("width", String(WIDTH));
  svg.setAttribute("height", String(HEIGHT));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode();

  const canvas = new OffscreenCanvas(WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN + lines.length * LINE);
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw the picture.");
  pen.fillStyle = "#f5f2eb";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, MARGIN, MARGIN, WIDTH, HEIGHT);
  pen.fillStyle = "#22262a";
  lines.forEach((line, index) => {
    pen.font = `${index ? 400 : 650} 25px Inter, system-ui, sans-serif`;
    pen.fillText(line, MARGIN, MARGIN + HEIGHT + (index + 1) * LINE, WIDTH);
  });
  return canvas.convertToBlob();
}
