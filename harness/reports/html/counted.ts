/** As in `1 line` or `1,200 lines`. Without a noun it gives the number alone. */
export function counted(count: number, one = '', many = one && `${one}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`.trim();
}
