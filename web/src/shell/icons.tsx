/** Line icons on a 20 × 20 grid. */

const PATHS = {
  open: "M3 15V5h5l2 2h6v2M3 15l2.5-6H18l-2.5 6z",
  save: "M10 3v9M6.5 8.5 10 12l3.5-3.5M4 13v3h12v-3",
  link: "M8.5 11.5l3-3M9 6l1.5-1.5a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 0 1-5-5L6 9",
  undo: "M7 4 3.5 7.5 7 11M4 7.5h8a4.2 4.2 0 0 1 0 8.5H8",
  redo: "M13 4l3.5 3.5L13 11M16 7.5H8A4.2 4.2 0 0 0 8 16h4",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4",
  keys: "M2.5 5.5h15v9h-15zM6 8.5h.1M10 8.5h.1M14 8.5h.1M7 11.5h6",
  present: "M2.5 4h15M4 4v9h12V4M10 13v2M7 17.5l3-2.5 3 2.5",
  close: "M5 5l10 10M15 5 5 15",
  turn: "M15.5 8A6 6 0 1 0 16 11M16 3.5V8h-4.5",
  flip: "M10 3v14M7 6l-4 8h4zM13 6l4 8h-4z",
  tip: "M2.5 10H7M13 10h4.5M13.2 6C12.5 4 11.4 3 10 3 7.8 3 6.5 6 6.5 10s1.3 7 3.5 7c1.4 0 2.5-1 3.2-3M13.8 17.5 13.3 13.8 10 14.800",
  roll: "M10 2.5V7M10 13v4.5M6 13.2C4 12.5 3 11.4 3 10c0-2.2 3-3.5 7-3.5s7 1.3 7 3.500c0 1.4-1 2.5-3 3.2M17.5 13.8 13.8 13.3 14.8 10",
  lock: "M4.5 9h11v8h-11zM7 9V6a3 3 0 0 1 6 0v3",
  unlock: "M4.5 9h11v8h-11zM7 9V6a3 3 0 0 1 5.8-1",
  play: "M6 4v12l10-6z",
  pause: "M7 4v12M13 4v12",
  step: "M5 5v10l7-5zM15 5v10",
  back: "M15 5v10l-7-5zM5 5v10",
  backtrack: "M3 6h9.5a4 4 0 0 1 0 8H7M10 11l-3 3 3 3",
  copy: "M7 7h9v9H7zM13 4H4v9",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
