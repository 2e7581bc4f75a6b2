/** A colored map, and the sites that shape it. */

import { signal } from "@preact/signals";
import { paintDots, spacing } from "../../canvas/dots.ts";
import {
  type Context,
  type Drag,
  Picture,
  type Pointer,
  type Theme,
} from "../../canvas/picture.ts";
import { type Box, clamp, grown, overlaps } from "../../canvas/viewport.ts";
import type { Editor } from "../../document/editor.ts";
import type { Update } from "../../document/scene.ts";
import { EditablePoints, type PointsUpdate } from "../points.ts";
import { type Outlines, type Region, regionAt, regionOf, regionsOf, trace } from "./regions.ts";

interface MapUpdate extends Update, PointsUpdate {
  bounds?: Box;
  outlines?: Outlines;
  colors?: Int32Array;
  fills?: string[];
  /** After an edit of the sites: how many tiles there are, and those with new outlines. */
  count?: number;
  reshaped?: [tile: number, ring: number[]][];
  recolored?: [region: number, color: number][];
}

/** Lines and dots lie on the map's own colors, so they are the same in both themes. */
const BORDER = "#20243a";
const SITE_RIM = "#ffffff99";

export class MapPicture extends Picture {
  readonly sites: EditablePoints;
  readonly tool = signal<"paint" | "add" | "delete">("paint");
  private regions: Region[] = [];
  private colors: number[] = [];
  private fills: string[] = [];
  private hovered = -1;
  /** The count that line widths go by. It stays put in a drag, so patches match the rest. */
  private crowd = 1;

  constructor(private readonly editor: Editor) {
    super();
    this.sites = new EditablePoints(this, editor);
  }

  show(update: MapUpdate): void {
    if (update.bounds) this.frame(update.bounds);
    if (update.outlines) {
      this.regions = regionsOf(update.outlines);
      [this.crowd, this.hovered] = [this.regions.length, -1];
    }
    if (update.colors) {
      [this.colors, this.fills] = [Array.from(update.colors), update.fills ?? this.fills];
      this.spoil();
    }
    for (const gone of this.regions.splice(update.count ?? Infinity)) this.spoil(gone.box);
    for (const [tile, ring] of update.reshaped ?? []) {
      if (this.regions[tile]) this.spoil(this.regions[tile].box);
      this.regions[tile] = regionOf([Float64Array.from(ring)]);
      this.spoil(this.regions[tile].box);
    }
    for (const [region, color] of update.recolored ?? []) {
      this.colors[region] = color;
      this.spoil(this.regions[region].box);
    }
    this.sites.show(update);
  }

  paint(context: Context, theme: Theme, area: Box): void {
    const { view, regions, sites } = this;
    const visible = view.sceneBox(grown(area, 2));
    const shown = [...regions.keys()].filter((i) => overlaps(regions[i].box, visible));
    const lineWidth = clamp(spacing(this.crowd, view) / 45, 0.1, 1.6);
    Object.assign(context, { strokeStyle: BORDER, lineWidth, lineJoin: "round", lineCap: "round" });
    for (const i of shown) {
      trace(context, view, regions[i]);
      context.fillStyle = this.fills[this.colors[i]] ?? theme.blank;
      context.fill("evenodd");
      if (lineWidth > 0.1) context.stroke();
    }
    const radius = Math.min(3.5, 0.055 * spacing(sites.count.value, view));
    if (radius > 1) paintDots(context, sites.xy, view, area, SITE_RIM, radius + 1);
    if (radius > 0.6) paintDots(context, sites.xy, view, area, BORDER, radius);
  }

  override overlay(context: Context, theme: Theme): void {
    const region = this.regions[this.hovered];
    if (region) {
      trace(context, this.view, region);
      Object.assign(context, { strokeStyle: BORDER, lineWidth: 2.5, lineJoin: "round" });
      context.stroke();
    }
    this.sites.overlay(context, theme);
  }

  override grab(pointer: Pointer): Drag | undefined {
    this.hovered = -1;
    return this.sites.grab(pointer);
  }

  override click(pointer: Pointer): void {
    const [site, tool] = [this.sites.under(pointer), this.toolInUse()];
    const region = regionAt(this.regions, this.view.toScene(pointer.at));
    if (pointer.secondary || tool === "delete") this.sites.delete(site);
    else if (this.sites.count.value && (tool === "add" || pointer.shift)) this.sites.add(pointer);
    else if (region >= 0) this.editor.edit({ type: "paint", region });
    else if (site >= 0) this.editor.edit({ type: "paint", site });
    this.sites.select(-1);
  }

  override hover(pointer: Pointer | undefined): string {
    const tool = this.toolInUse();
    const paints = pointer && tool === "paint";
    this.hovered = paints ? regionAt(this.regions, this.view.toScene(pointer.at)) : -1;
    this.sites.hovered = this.sites.under(pointer);
    if (this.sites.hovered >= 0) return tool === "delete" ? "pointer" : "grab";
    if (tool === "add") return "crosshair";
    return this.hovered >= 0 ? "pointer" : "default";
  }

  /** A map from a file has no sites to add or delete. */
  toolInUse() {
    return this.sites.count.value ? this.tool.value : "paint";
  }
}
