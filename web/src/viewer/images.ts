/** A cache of decoded images, each at about the size at which it is drawn. */

/** Gives the file of the image with this number, if the module has it. */
export type ImageSource = (image: number) => Promise<Blob | undefined>;

/** The most pixels in one bitmap, and in all those that are not on the screen. Each takes four bytes. */
const MAX_PIXELS = 40e6;
const MAX_SPARE_PIXELS = 12e6;
const MIN_SIDE = 16;

interface Decoded {
  /** `undefined` while it is being decoded, and `null` if it cannot be. */
  bitmap?: ImageBitmap | null;
  /** The last round of drawing that used it. */
  round: number;
}

export class Images {
  /** For each image, its bitmaps by how many times they are halved. */
  private readonly levels = new Map<number, (Decoded | undefined)[]>();
  private readonly listeners = new Set<() => void>();
  private round = 0;
  /** How many times a bitmap was asked for that was not ready. */
  misses = 0;

  constructor(private readonly source: ImageSource) {}

  /** Calls `listener` once, when the next image has been decoded. */
  onNext(listener: () => void): void {
    this.listeners.add(listener);
  }

  /** The best bitmap at hand for an image of this size, drawn at `scale`. It orders a better one if needed. */
  get(image: number, width: number, height: number, scale: number): ImageBitmap | undefined {
    const smallest = Math.log2(Math.max(width, height) / MIN_SIDE);
    const largest = Math.ceil(Math.log2((width * height) / MAX_PIXELS) / 2);
    const level = Math.max(0, largest, Math.floor(Math.min(-Math.log2(scale), smallest)));
    const levels = this.levels.get(image) ?? [];
    this.levels.set(image, levels);
    const wanted = (levels[level] ??= this.order(image, width / 2 ** level, height / 2 ** level));
    wanted.round = this.round;
    if (wanted.bitmap === undefined) this.misses += 1;
    return wanted.bitmap ?? levels.find((it) => it?.bitmap)?.bitmap ?? undefined;
  }

  /** Frees the bitmaps that have gone longest unused, if there are too many, and starts a new round. */
  trim(): void {
    const spare = [...this.levels.values()].flatMap((levels) =>
      levels.flatMap((it, level) => (it?.bitmap && it.round < this.round ? [{ ...it, levels, level }] : [])),
    );
    let pixels = 0;
    for (const { bitmap, levels, level } of spare.sort((a, b) => b.round - a.round)) {
      pixels += (bitmap?.width ?? 0) * (bitmap?.height ?? 0);
      if (pixels > MAX_SPARE_PIXELS) {
        bitmap?.close();
        levels[level] = undefined;
      }
    }
    this.round += 1;
  }

  close(): void {
    this.listeners.clear();
    for (const levels of this.levels.values()) levels.forEach((it) => it?.bitmap?.close());
    this.levels.clear();
  }

  private order(image: number, width: number, height: number): Decoded {
    const decoded: Decoded = { round: this.round };
    void this.source(image)
      .then((file) => file && decode(file, width, height))
      // As in Vassal, a damaged image is left out, and the rest is drawn.
      .catch(() => undefined)
      .then((bitmap) => {
        decoded.bitmap = bitmap ?? null;
        const listeners = [...this.listeners];
        this.listeners.clear();
        for (const listener of listeners) listener();
      });
    return decoded;
  }
}

async function decode(file: Blob, width: number, height: number): Promise<ImageBitmap> {
  const size: ImageBitmapOptions = {
    resizeWidth: Math.ceil(width),
    resizeHeight: Math.ceil(height),
    resizeQuality: "medium",
  };
  if (file.type !== "image/svg+xml") return createImageBitmap(file, size);
  // Only an image element reads SVG. There it can run no script and fetch nothing.
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    const canvas = new OffscreenCanvas(Math.ceil(width), Math.ceil(height));
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.transferToImageBitmap();
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
