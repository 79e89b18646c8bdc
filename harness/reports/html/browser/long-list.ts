import { fill, html } from './elements.ts';

/** Rows are built and dropped in blocks of this many. */
const BLOCK = 100;
/** Blocks within this many pixels of the visible part are kept built. */
const MARGIN = 1500;
const GUESSED_ROW_HEIGHT = 24;

export interface LongList {
  /** Replaces the rows. `rowAt` is called when a row comes near the visible part. */
  show(count: number, rowAt: (index: number) => HTMLElement): void;
  /** Returns a row, and builds it first if need be. */
  row(index: number): HTMLElement | undefined;
  /** Scrolls until the row lies this far down the viewport, from 0 at the top to 1 at the bottom. */
  scrollTo(index: number, fraction: number): void;
  isVisible(index: number): boolean;
}

/**
 * Fills a scrolling element with any number of rows, of which only those near the visible part exist. Rows may wrap to
 * any height, so a block that is not built holds its place with its last measured height, or with a guess.
 */
export function createLongList(viewport: HTMLElement): LongList {
  let blocks: HTMLElement[] = [];
  let rowsOf = (_block: number): HTMLElement[] => [];

  function build(index: number) {
    const block = blocks[index];
    if (!block || block.firstChild) return;
    const { scrollTop, clientHeight, scrollHeight } = viewport;
    const atEnd = scrollTop > 0 && scrollTop + clientHeight >= scrollHeight - 1;
    const above = block.offsetTop + block.offsetHeight <= scrollTop;
    fill(block, ...rowsOf(index)).style.height = '';
    // The block's true height differs from the guess, which must not move the rows that the reader is looking at.
    if (above || atEnd) viewport.scrollTop = scrollTop + viewport.scrollHeight - scrollHeight;
  }

  function update() {
    blocks.forEach((block, index) => {
      const top = block.offsetTop - viewport.scrollTop;
      if (top < viewport.clientHeight + MARGIN && top + block.offsetHeight > -MARGIN) build(index);
      else if (block.firstChild) {
        block.style.height = `${block.getBoundingClientRect().height}px`;
        fill(block);
      }
    });
  }

  function row(index: number) {
    build(Math.floor(index / BLOCK));
    return blocks[Math.floor(index / BLOCK)]?.children[index % BLOCK] as HTMLElement | undefined;
  }

  viewport.addEventListener('scroll', update);
  return {
    row,
    show(count, rowAt) {
      const sizeOf = (block: number) => Math.min(BLOCK, count - block * BLOCK);
      rowsOf = (block) => Array.from({ length: sizeOf(block) }, (_, index) => rowAt(block * BLOCK + index));
      blocks = Array.from({ length: Math.ceil(count / BLOCK) }, (_, index) => {
        const block = html('div', { role: 'presentation' });
        block.style.height = `${sizeOf(index) * GUESSED_ROW_HEIGHT}px`;
        return block;
      });
      fill(viewport, ...blocks);
    },
    scrollTo(index, fraction) {
      // The first pass builds the neighbouring blocks, and the second makes up for their true heights.
      for (let pass = 0; pass < 2; pass++) {
        const { offsetTop = 0, offsetHeight = 0 } = row(index) ?? {};
        viewport.scrollTop = offsetTop - Math.max(0, viewport.clientHeight - offsetHeight) * fraction;
        update();
      }
    },
    isVisible(index) {
      const { offsetTop = 0, offsetHeight = 0 } = row(index) ?? {};
      const top = offsetTop - viewport.scrollTop;
      return top >= 0 && top + offsetHeight <= viewport.clientHeight;
    },
  };
}
