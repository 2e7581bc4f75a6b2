/** A colored map, and the sites that shape it. */

import { signal } from "@preact/signals";
import { paintDots, spacing } from "../../canvas/dots.ts";
import { tag } from "../../canvas/marks.ts";
import { patternOf, strokesOf } from "../../canvas/patterns.ts";
import {
  type Context,
  type Drag,
  Picture,
  type Pointer,
  type Theme,
} from "../../canvas/picture.ts";
import { type Box, clamp, grown, overlaps, type Spot, union } from "../../canvas/viewport.ts";
import type { Editor } from "../../document/editor.ts";
import type { Answer, Update } from "../../document/scene.ts";
import { preference } from "../../shell/viewer.ts";
import { EditablePoints, type PointsUpdate } from "../points.ts";
import {
  BORDER,
  type ColorStep,
  drawClash,
  drawNumbers,
  drawPin,
  drawStep,
  drawWitness,
  paintLinks,
} from "./marks.ts";
import { anchorOf, type Region, regionAt, trace } from "./regions.ts";
import { Sheet, type SheetUpdate } from "./sheet.ts";

interface About {
  names: string[];
  credit: string;
  /** The map is a bare graph, and its regions are nodes. */
  nodes: boolean;
  layer?: string | null;
  layers?: string[];
  /** Its borders were found from its outlines. */
  surveyed?: boolean;
}

interface MapUpdate extends Update, SheetUpdate, PointsUpdate, Partial<Answer> {
  bounds?: Box;
  up?: boolean;
  about?: About;
  fills?: string[];
  witness?: number[];
  clashes?: [number, number][];
}

const SITE_RIM = "#ffffff99";

export class MapPicture extends Picture {
  readonly sites: EditablePoints;
  readonly tool = signal<"paint" | "pin" | "add" | "delete">("paint");
  readonly pinColor = signal(0);
  readonly patterned = preference("patterns");
  readonly fills = signal<string[]>([]);
  readonly about = signal<About>({ names: [], credit: "", nodes: false });
  readonly witness = signal<number[]>([]);
  private readonly sheet = new Sheet((box) => this.spoil(box));
  /** The regions that refused an edit, or that a hint points at. They stay marked until the next one. */
  private refusers: number[] = [];
  private clashes: [number, number][] = [];
  private step?: ColorStep;
  private hovered = -1;
  private pointerAt?: Spot;

  constructor(
    private readonly editor: Editor,
    readonly byHand: () => boolean,
  ) {
    super();
    this.sites = new EditablePoints(this, editor);
    this.patterned.subscribe(() => this.spoil());
    this.tool.subscribe(() => this.spoil());
  }

  show(update: MapUpdate): void {
    if (update.bounds) this.frame(update.bounds);
    if (update.up !== undefined) this.orient(update.up);
    if (update.about) [this.about.value, this.hovered] = [update.about, -1];
    if (update.fills && `${update.fills}` !== `${this.fills.value}`)
      this.fills.value = update.fills;
    this.sheet.show(update);
    this.sites.show(update);
    if (update.status || update.count || update.outlines) this.clashes = update.clashes ?? [];
    if (update.fills) this.refusers = update.witness ?? [];
    if (update.status || update.outlines) {
      const witness = this.refusers.length ? this.refusers : (update.witness ?? []);
      if (`${witness}` !== `${this.witness.value}`) this.witness.value = witness;
    }
    this.redraw();
  }

  watch(step: unknown): void {
    const [before, now] = [this.step, step as ColorStep | undefined];
    this.step = now;
    if (!before !== !now) this.spoil();
    now?.colors.forEach((color, i) => {
      if (color !== before?.colors[i] && this.sheet.regions[i].rings.length)
        this.spoil(this.sheet.regions[i].box);
    });
  }

  paint(context: Context, theme: Theme, area: Box): void {
    const [{ view, sites }, { regions }] = [this, this.sheet];
    const [visible, { nodes }] = [view.sceneBox(grown(area, 2)), this.about.value];
    const { colors, fills } = this.step ?? { colors: this.sheet.colors, fills: this.fills.value };
    const lineWidth = clamp(
      spacing(this.sheet.crowd, view) / (sites.xy.length ? 45 : 70),
      0.1,
      1.6,
    );
    Object.assign(context, {
      strokeStyle: theme.muted,
      lineWidth,
      lineJoin: "round",
      lineCap: "round",
    });
    if (nodes) paintLinks(context, view, regions, visible);
    context.strokeStyle = nodes ? theme.ink : BORDER;
    for (let i = 0; i < regions.length; i++) {
      if (!overlaps(regions[i].box, visible)) continue;
      trace(context, view, regions[i]);
      context.fillStyle = fills[colors[i]] ?? theme.blank;
      context.fill("evenodd");
      if (this.patterned.value && colors[i] > 0) {
        context.fillStyle = patternOf(context, strokesOf(colors[i]));
        context.fill("evenodd");
      }
      if (lineWidth > 0.1) context.stroke();
    }
    if (this.sheet.links && !nodes) {
      for (const [strokeStyle, width] of [
        [SITE_RIM, 2.6],
        [BORDER, 1],
      ] as const) {
        Object.assign(context, { strokeStyle, lineWidth: width * Math.max(0.5, lineWidth) });
        paintLinks(context, view, regions, visible);
      }
    }
    const radius =
      this.step || this.sitesAreLocked()
        ? 0
        : Math.min(3.5, 0.055 * spacing(sites.count.value, view));
    if (radius > 1) paintDots(context, sites.xy, view, area, SITE_RIM, radius + 1);
    if (radius > 0.6) paintDots(context, sites.xy, view, area, BORDER, radius);
  }

  override overlay(context: Context, theme: Theme): void {
    const [{ view }, { regions }] = [this, this.sheet];
    for (const [a, b] of this.clashes) drawClash(context, view, regions[a], regions[b]);
    if (this.step) drawStep(context, theme, view, regions, this.step);
    const numbered =
      (this.step || this.byHand() || this.witness.value.length) &&
      !this.about.value.names.some(Boolean);
    const witness = this.step ? [] : this.witnessRegions();
    if (witness.length) drawWitness(context, theme, view, witness);
    if (numbered) drawNumbers(context, theme, view, regions);
    const region = regions[this.hovered];
    if (region) {
      trace(context, view, region);
      Object.assign(context, { strokeStyle: BORDER, lineWidth: 2.5, lineJoin: "round" });
      context.stroke();
    }
    for (const [pinned, color] of this.sheet.pins) {
      drawPin(context, view, regions[pinned], this.fills.value[color]);
    }
    this.sites.overlay(context, theme);
    const name = this.about.value.names[this.hovered];
    if (name) {
      const [x, y] = anchorOf(region);
      tag(context, theme, view, this.pointerAt ?? [view.screenX(x), view.screenY(y)], name);
    }
  }

  override grab(pointer: Pointer): Drag | undefined {
    this.hovered = -1;
    return this.sitesAreLocked() ? undefined : this.sites.grab(pointer);
  }

  override isOnHandle(pointer: Pointer): boolean {
    return !this.sitesAreLocked() && this.sites.isRightUnder(pointer);
  }

  override click(pointer: Pointer): void {
    const [site, tool] = [this.siteUnder(pointer), this.toolInUse()];
    const region = regionAt(this.sheet.regions, this.view.toScene(pointer.at));
    if (pointer.secondary || tool === "delete") this.sites.delete(site);
    else if (this.sites.count.value && (tool === "add" || (pointer.shift && !this.byHand())))
      this.sites.add(pointer);
    else if (region >= 0) this.act(region);
    else if (site >= 0 && tool === "paint") this.editor.edit({ type: "paint", site });
    this.sites.select(-1);
  }

  override hover(pointer: Pointer | undefined): string {
    const tool = this.toolInUse();
    const onRegions = pointer && (tool === "paint" || tool === "pin");
    this.hovered = onRegions ? regionAt(this.sheet.regions, this.view.toScene(pointer.at)) : -1;
    [this.pointerAt, this.sites.hovered] = [pointer?.at, this.siteUnder(pointer)];
    if (this.sites.hovered >= 0) return tool === "delete" ? "pointer" : "grab";
    if (tool === "add") return "crosshair";
    return this.hovered >= 0 ? "pointer" : "default";
  }

  /** A map from a file has no sites to add or delete. */
  toolInUse() {
    return this.sites.count.value || this.tool.value === "pin" ? this.tool.value : "paint";
  }

  /** The color to pin or paint with. The palette may have shrunk since it was chosen. */
  pinning(): number {
    return Math.min(this.pinColor.value, this.fills.value.length - 1);
  }

  /** Move the keyboard's focus through the regions. */
  cycle(by: number): void {
    const count = this.sheet.regions.length;
    this.hovered = (Math.max(this.hovered, by < 0 ? 0 : -1) + by + count) % count;
    this.pointerAt = undefined;
    const name = this.about.value.names[this.hovered] || `Region ${this.hovered}`;
    const color = this.sheet.colors[this.hovered];
    this.editor.notes.value = [`${name}: ${color >= 0 ? `color ${color}` : "blank"}.`];
    this.sites.select(-1);
  }

  /** What a click would do, to the selected site's tile or else the region in focus. */
  actOnFocus(): void {
    const site = this.sites.selected.value;
    const region = site < 0 ? this.hovered : regionAt(this.sheet.regions, this.sites.at(site));
    if (region >= 0) this.act(region);
  }

  zoomToWitness(): void {
    const box = this.witnessRegions()
      .map((region) => region.box)
      .reduce(union);
    this.view.focus(grown(box, 0.6 * Math.max(box[2] - box[0], box[3] - box[1])));
    this.spoil();
  }

  /** In an exercise, a click that slips must not reshape the map. */
  private sitesAreLocked(): boolean {
    return this.byHand() && this.toolInUse() === "paint";
  }

  private siteUnder(pointer: Pointer | undefined): number {
    return this.sitesAreLocked() ? -1 : this.sites.under(pointer);
  }

  private act(region: number): void {
    if (this.toolInUse() === "pin")
      this.editor.edit({ type: "pin", region, color: this.pinning() });
    else if (this.byHand()) this.editor.edit({ type: "put", region, color: this.pinning() });
    else this.editor.edit({ type: "paint", region });
  }

  private witnessRegions(): Region[] {
    return this.witness.value
      .map((i) => this.sheet.regions[i])
      .filter((region) => region?.rings.length);
  }
}
