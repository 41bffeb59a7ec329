import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export type Size = Readonly<Record<"width" | "height", number>>;

/** An element's size, including any scroll bars. It keeps its last value while the element is hidden. */
export function useSize(element: RefObject<HTMLElement | null>): Size | undefined {
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const box = element.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      if (box.offsetWidth > 0 && box.offsetHeight > 0) setSize({ width: box.offsetWidth, height: box.offsetHeight });
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, []);
  return size;
}
