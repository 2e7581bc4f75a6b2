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
import { type Box, clamp, grown, type Spot, union } from "../../canvas/viewport.ts";
import type { Update } from "../../document/scene.ts";
import type { Tab } from "../../document/tab.ts";
import type { Swatches } from "../../shell/Swatched.tsx";
import { preference } from "../../shell/viewer.ts";
import type {
  About,
  Caption,
  ColorStep,
  Inferred,
  Label,
  MapShown,
  MapUpdate,
} from "../../wire.gen.ts";
import { EditablePoints } from "../points.ts";
import { drawCaptions, drawLabels, drawNumbers, drawPins } from "./labels.ts";
import {
  BLANK,
  BORDER,
  drawClash,
  drawInferred,
  drawStep,
  drawWitness,
  marksOf,
  onStage,
  paintLinks,
} from "./marks.ts";
import { type Region, regionAt, trace } from "./regions.ts";
import { Sheet } from "./sheet.ts";

const SITE_RIM = "#ffffff99";

export class MapPicture extends Picture<MapUpdate, ColorStep> {
  readonly sites: EditablePoints;
  readonly tool = signal<"paint" | "pin" | "add" | "delete">("paint");
  readonly pinColor = signal(0);
  readonly patterned = preference("patterns");
  readonly fills = signal<string[]>([]);
  readonly colorNames = signal<string[]>([]);
  readonly inferred = signal<Inferred[]>([]);
  readonly showsInferred = signal(false);
  readonly about = signal<About>({ names: [], credit: "", nodes: false });
  readonly witness = signal<number[]>([]);
  /** What was said of the `refusers`. */
  remarks: readonly string[] = [];
  private readonly sheet = new Sheet((box) => this.spoil(box));
  /** The regions that refused an edit, or that a hint points at. They stay marked until the next one. */
  private refusers: number[] = [];
  private clashes: [number, number][] = [];
  private bounds: Box = [0, 0, 1, 1];
  private labels?: [Label[], Box] | null;
  private captions?: [Caption[], Box] | null;
  private step?: ColorStep;
  private hovered = -1;
  private pointerAt?: Spot;

  constructor(readonly tab: Tab<"map">) {
    super();
    this.sites = new EditablePoints(this, tab);
    this.patterned.subscribe(() => this.spoil());
    this.tool.subscribe(() => this.spoil());
    this.showsInferred.subscribe(() => this.redraw());
  }

  show(update: MapUpdate & Update): void {
    this.bounds = update.bounds ?? this.bounds;
    if (update.captions !== undefined) this.captions = update.captions;
    if (update.labels !== undefined) {
      this.labels = update.labels;
      this.frame(union(this.bounds, this.captions?.[1] ?? this.labels?.[1] ?? this.bounds));
    }
    if (update.fresh) this.fit();
    if (update.inferred) this.inferred.value = update.inferred;
    if (update.up !== undefined) this.orient(update.up);
    if (update.about) [this.about.value, this.hovered] = [update.about, -1];
    if (update.fills && `${update.fills}` !== `${this.fills.value}`)
      [this.fills.value, this.colorNames.value] = [update.fills, update.color_names ?? []];
    this.sheet.show(update);
    this.sites.show(update);
    if (update.status || update.count || update.regions) this.clashes = update.clashes ?? [];
    if (update.fills) this.refusers = update.witness ?? [];
    if (update.fills) this.remarks = (update.witness && update.notes) ?? [];
    if (update.status || update.regions) {
      const witness = this.refusers.length ? this.refusers : (update.witness ?? []);
      if (`${witness}` !== `${this.witness.value}`) this.witness.value = witness;
    }
    this.redraw();
  }

  watch(now?: ColorStep): void {
    const before = this.step;
    this.step = now;
    if (!before !== !now) this.spoil();
    now?.colors.forEach((color, i) => {
      if (color !== before?.colors[i] && this.sheet.regions[i].rings.length)
        this.spoil(this.sheet.regions[i].box);
    });
  }

  paint(context: Context, theme: Theme, area: Box): void {
    const [{ view, sites }, { regions }] = [this, this.sheet];
    const [visible, { nodes }] = [
      view.sceneBox(grown(area, Math.min(2, this.bleed / 2))),
      this.about.value,
    ];
    const { colors, fills } = this.step ?? { colors: this.sheet.colors, fills: this.fills.value };
    const room = spacing(this.sheet.crowd, view);
    const lineWidth = clamp(room / (sites.xy.length ? 45 : 70), 0.1, 1.6);
    Object.assign(context, { lineWidth, lineJoin: "round", lineCap: "round" });
    context.strokeStyle = theme.muted;
    if (nodes) paintLinks(context, view, regions, visible);
    context.strokeStyle = nodes ? theme.ink : BORDER;
    for (const i of this.sheet.meeting(visible)) {
      trace(context, view, regions[i]);
      context.fillStyle = fills[colors[i]] ?? BLANK;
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
      this.step || this.tab.scene.by_hand
        ? 0
        : Math.min(3.5, 0.055 * spacing(sites.count.value, view));
    // Where tiles are specks, every spare pixel round a patch is many more of them to paint.
    this.bleed = Math.min(8, 1 + room / 3 + (this.sheet.links || nodes ? 2 : 0) + radius);
    if (radius > 1) paintDots(context, sites.xy, view, area, SITE_RIM, radius + 1);
    if (radius > 0.6) paintDots(context, sites.xy, view, area, BORDER, radius);
  }

  override overlay(context: Context, theme: Theme): void {
    const [{ view }, { regions }] = [this, this.sheet];
    if (this.showsInferred.value) drawInferred(context, view, regions, this.inferred.value);
    for (const [a, b] of this.clashes) drawClash(context, view, regions[a], regions[b]);
    if (this.step) drawStep(context, theme, view, regions, this.step);
    const witness = this.step ? [] : this.witnessRegions();
    if (witness.length) drawWitness(context, theme, view, witness);
    const region = regions[this.hovered];
    if (region) {
      trace(context, view, region);
      Object.assign(context, { strokeStyle: BORDER, lineWidth: 2.5, lineJoin: "round" });
      context.stroke();
    }
    const pins = new Map(this.sheet.pins.map(([at, color]) => [at, this.fills.value[color]]));
    if (this.labels) drawLabels(context, view, this.labels[0], pins);
    else if (this.isNumbered()) drawNumbers(context, view, regions, pins);
    for (const { region } of this.labels?.[0] ?? []) pins.delete(region);
    drawPins(context, view, regions, pins);
    if (this.captions) drawCaptions(context, theme, view, this.captions[0]);
    this.sites.overlay(context, theme);
    const name = this.nameOf(this.hovered);
    if (name) tag(context, theme, view, this.pointerAt ?? onStage(view, region), name);
  }

  override grab(pointer: Pointer): Drag | undefined {
    this.hovered = -1;
    return this.tab.scene.by_hand ? undefined : this.sites.grab(pointer);
  }

  override isOnHandle(pointer: Pointer): boolean {
    return !this.tab.scene.by_hand && this.sites.isRightUnder(pointer);
  }

  override click(pointer: Pointer): void {
    const [site, tool] = [this.siteUnder(pointer), this.toolInUse()];
    const region = regionAt(this.sheet.regions, this.view.toScene(pointer.at));
    if (this.tab.scene.by_hand) {
      if (region >= 0 && !pointer.secondary) this.act(region);
    } else if (pointer.secondary || tool === "delete") this.sites.delete(site);
    else if (this.sites.count.value && (tool === "add" || pointer.shift)) this.sites.add(pointer);
    else if (region >= 0) this.act(region);
    else if (site >= 0 && tool === "paint") this.tab.edit({ type: "paint", site });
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

  /** A map from a file has no sites to add or delete, and an exercise is only colored. */
  toolInUse() {
    if (this.tab.scene.by_hand) return "paint";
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
    const { nodes } = this.about.value;
    const noun = nodes ? "Node" : this.sites.count.value ? "Tile" : "Region";
    const name = this.nameOf(this.hovered) || `${noun} ${this.hovered}`;
    const color = this.sheet.colors[this.hovered];
    this.tab.editor.notes.value = [`${name}: ${color >= 0 ? `color ${color}` : "blank"}.`];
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
    this.view.closeIn(box);
    this.spoil();
  }

  /** Python's sentences number the colors as files do. Here they go by swatch and name. */
  swatches(): Swatches {
    const { fills, color_names } = this.step ?? {
      fills: this.fills.value,
      color_names: this.colorNames.value,
    };
    return Object.fromEntries(
      fills.map((fill, color) => [`color ${color}`, { fill, name: color_names[color] }]),
    );
  }

  /** What an export needs to know, beyond the scene, to look like the stage. */
  shown(): MapShown {
    const { step } = this;
    const marks = step ? marksOf(step) : { witness: this.witness.value, clashes: this.clashes };
    const patterned = this.patterned.value ? (step?.fills ?? this.fills.value) : [];
    return {
      ...marks,
      patterns: patterned.map((_, color) => strokesOf(color)),
      inferred: this.showsInferred.value,
      numbered: this.isNumbered(),
    };
  }

  /** Sentences call a region with no name by its number, so it wears that while they may. */
  private isNumbered(): boolean {
    const isSpokenOf =
      Boolean(this.step) || this.tab.scene.by_hand || this.witness.value.length > 0;
    return isSpokenOf && !this.about.value.names.some(Boolean);
  }

  /** A region's name, with its owner's if that is another. */
  private nameOf(region: number): string {
    const { names, owners = [] } = this.about.value;
    return [...new Set([names[region], owners[region]])].filter(Boolean).join(" · ");
  }

  private siteUnder(pointer: Pointer | undefined): number {
    return this.tab.scene.by_hand ? -1 : this.sites.under(pointer);
  }

  private act(region: number): void {
    if (this.toolInUse() === "pin") this.tab.edit({ type: "pin", region, color: this.pinning() });
    else if (this.tab.scene.by_hand) this.tab.edit({ type: "put", region, color: this.pinning() });
    else this.tab.edit({ type: "paint", region });
  }

  private witnessRegions(): Region[] {
    return this.witness.value
      .map((i) => this.sheet.regions[i])
      .filter((region) => region?.rings.length);
  }
}
