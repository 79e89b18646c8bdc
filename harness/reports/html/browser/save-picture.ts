import { html } from './elements.ts';

const PAINT = ['fill', 'stroke', 'stroke-width', 'stroke-dasharray', 'stroke-linecap', 'stroke-linejoin', 'opacity'];
const TYPE = ['paint-order', 'font-family', 'font-size', 'font-weight', 'font-style'];
const DENSITY = 2;
const LINE = 22;

/** Downloads the figure under a heading, in the colours that it has inside `host`. */
export async function savePicture(picture: SVGSVGElement, heading: string[], host: HTMLElement): Promise<void> {
  // The page's style sheet does not apply inside an image, so each shape's computed style is copied onto it.
  host.append(picture);
  const styles = [...picture.querySelectorAll('*')].map((shape) => {
    const style = getComputedStyle(shape);
    return { shape, values: [...PAINT, ...TYPE].map((name) => [name, style.getPropertyValue(name)] as const) };
  });
  picture.remove();
  for (const { shape, values } of styles) for (const [name, value] of values) shape.setAttribute(name, value);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(picture))}`;
  await image.decode();

  const top = 14 + heading.length * LINE;
  const canvas = html('canvas', { width: image.width * DENSITY, height: (image.height + top) * DENSITY });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const { backgroundColor, color, fontFamily } = getComputedStyle(host.parentElement ?? host);
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(DENSITY, DENSITY);
  pen.fillStyle = color;
  heading.forEach((line, index) => {
    pen.font = `${index === 0 ? '650 16px' : '13px'} ${fontFamily}`;
    pen.fillText(line, 14, 6 + (index + 1) * LINE, image.width - 28);
  });
  pen.drawImage(image, 0, top);
  const name = `${heading[0]}`.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  html('a', { href: canvas.toDataURL('image/png'), download: `${name}.png` }).click();
}
