import { mat4 } from 'gl-matrix';
import type { Point, Point3 } from '../../api/index.js';
import type { Camera } from '../../render/camera.js';
import { label, stroke } from '../../render/flat.js';
import { Lines } from '../../render/lines.js';
import { cross, minus, plus, QUAD, toPoint, toVector, unit, type Vector } from '../../render/mesh.js';
import { faded, type Palette, rgb } from '../../render/palette.js';
import { type Ball, drawScenery, type Shot, type Solid } from '../../render/scenery.js';
import type { Surface } from '../../render/surface.js';
import type { Editor } from './editor.js';
import type { Settings } from './parameters.js';
import { LENS } from './rider.js';
import { poseOf, ROOM } from './sets.js';
import type { World } from './world.js';

const UP: Vector = [0, 0, 1];
/** The tangent of half the ride's field of view, along the diagonal. */
const SPREAD = 1.15;
/** The corners of the near plane are then within the lens's room. */
const NEAR = (0.9 * LENS) / Math.hypot(1, SPREAD);
/** In the ride, the ribbon hangs this far under the rail. On the rail it would be seen edge on. */
const DROP = 0.3;
/** In CSS pixels: the room that an end and its label take. */
const END_ROOM = 22;

function modelOf({ translation, rotation }: ReturnType<typeof poseOf>): mat4 {
  return mat4.fromRotationTranslation(mat4.create(), rotation, toVector(translation));
}

/** The ride is shown in the first corner of the orbit view where it hides neither end, nor the label under one. */
function insetOf({ width, height }: Surface, ends: Point[]): Shot['box'] {
  const across = Math.round(Math.max(0.28 * width, Math.min(130, 0.36 * width)));
  const down = Math.round(across / 1.6);
  const [left, right, top, bottom] = [10, width - across - 10, 10, height - down - 10];
  const corners = [
    { x: right, y: bottom },
    { x: left, y: top },
    { x: right, y: top },
    { x: left, y: bottom },
  ];
  const hides = ({ x, y }: Point, end: Point): boolean =>
    end.x > x - END_ROOM && end.x < x + across + END_ROOM && end.y > y - END_ROOM && end.y < y + down + END_ROOM;
  const corner = corners.find((each) => !ends.some((end) => hides(each, end))) ?? corners[0];
  return { ...corner, width: across, height: down };
}

export class Picture {
  private readonly world: World;
  private readonly lines = { orbit: new Lines(), ride: new Lines() };
  private quads = new Float32Array(0);

  constructor(world: World) {
    this.world = world;
  }

  draw(surface: Surface, camera: Camera, editor: Editor, view: Settings['view']): void {
    const { context, width, height, palette } = surface;
    const { eye } = this.world.rider;
    const whole = { x: 0, y: 0, width, height };
    const [path, props] = [this.world.rail.path(), this.props(palette)];
    const ribbon: Solid = { quads: this.ribbon(path), color: rgb(palette.cyan), glow: 0.6 };
    const shots: Shot[] = [];
    const isOutside = view !== 'ride' || !eye;
    camera.resize(width, height);
    if (isOutside) {
      shots.push({
        box: whole,
        view: camera.view(),
        projection: camera.projection(),
        haze: [camera.pose.distance, 25],
        solids: [...props.solids, ribbon],
        balls: [...props.balls, ...this.markers(palette)],
        lines: this.guides(palette, path),
      });
    }
    if (view !== 'orbit' && eye) {
      const ends = [0, 1].map((thing) => camera.project(toPoint(editor.position(thing))));
      const box = isOutside ? insetOf(surface, ends) : whole;
      const fieldOfView = 2 * Math.atan((SPREAD * box.height) / Math.hypot(box.width, box.height));
      this.lines.ride.clear();
      addRoom(this.lines.ride, palette);
      shots.push({
        box,
        view: mat4.lookAt(mat4.create(), eye, plus(eye, this.world.rider.forward), UP),
        projection: mat4.perspective(mat4.create(), fieldOfView, box.width / box.height, NEAR, 40),
        haze: [3, 18],
        solids: [...props.solids, { ...ribbon, quads: this.ribbonBelow(ribbon.quads) }],
        balls: props.balls,
        lines: this.lines.ride,
      });
    }
    drawScenery(surface, [ROOM[0], ROOM[1]], shots);
    if (!isOutside) return;

    const inset = shots[1]?.box;
    context.save();
    if (inset) {
      context.beginPath();
      context.rect(inset.x, inset.y, inset.width, inset.height);
      stroke(context, faded(palette.ink, 0.55), 1.5);
      context.rect(0, 0, width, height);
      context.clip('evenodd');
    }
    for (const [thing, name] of ['Start', 'Target'].entries()) {
      const { x, y, scale } = camera.project(toPoint(editor.position(thing)));
      label(context, name, { x, y: y + 0.3 * scale + 11 }, width < 500 ? 11 : 13, palette.ink, palette.background);
    }
    if (editor.selected !== undefined) {
      const { x, y } = camera.project(toPoint(editor.position(editor.selected)));
      context.beginPath();
      context.arc(x, y, 16, 0, 2 * Math.PI);
      stroke(context, palette.background, 4);
      stroke(context, palette.ink, 2);
    }
    context.restore();
  }

  private props(palette: Palette): { solids: Solid[]; balls: Ball[] } {
    const [solids, balls]: [Solid[], Ball[]] = [[], []];
    for (const prop of this.world.stage.props) {
      const [{ mesh, obstacle }, pose] = [prop, poseOf(prop, this.world.minutes)];
      const color = rgb(prop.color === 'muted' ? '#93a1bd' : palette[prop.color]);
      if (mesh) solids.push({ quads: mesh.quads, color, model: modelOf(pose) });
      else if ('radius' in obstacle) balls.push({ center: toVector(pose.translation), radius: obstacle.radius, color });
    }
    return { solids, balls };
  }

  private markers(palette: Palette): Ball[] {
    const { stage, rider } = this.world;
    return [
      { center: stage.start, radius: 0.3, color: rgb(palette.yellow) },
      { center: stage.target, radius: 0.3, color: rgb(palette.green) },
      ...(rider.eye ? [{ center: rider.eye, radius: 0.2, color: rgb(palette.ink) }] : []),
    ];
  }

  /** A level strip along the path. */
  private ribbon(path: Point3[]): Float32Array {
    const length = QUAD * Math.max(0, path.length - 1);
    if (this.quads.length < 2 * length) this.quads = new Float32Array(4 * length);
    let side: Vector = [0, 1, 0];
    path.forEach((point, i) => {
      const along = minus(toVector(path[i + 1] ?? point), toVector(path[i - 1] ?? point));
      side = unit(cross(UP, along), side);
      const edges = [...plus(toVector(point), side, -0.16), ...plus(toVector(point), side, 0.16)];
      const normal = unit(cross(along, side), UP);
      for (const at of [QUAD * i - QUAD + 6, QUAD * i].filter((at) => at >= 0 && at < length)) {
        this.quads.set(edges, at);
        this.quads.set([...normal, ...normal], at + QUAD / 2);
      }
    });
    return this.quads.subarray(0, length);
  }

  /** A lower and narrower copy, in the second half of the same storage. */
  private ribbonBelow(ribbon: Float32Array): Float32Array {
    const copy = this.quads.subarray(ribbon.length, 2 * ribbon.length);
    copy.set(ribbon);
    for (let at = 0; at < copy.length; at += at % QUAD === 0 ? 6 : QUAD - 6) {
      for (let axis = 0; axis < 3; axis++) {
        const [left, right, drop] = [ribbon[at + axis], ribbon[at + 3 + axis], axis === 2 ? DROP : 0];
        copy[at + axis] = 0.65 * left + 0.35 * right - drop;
        copy[at + 3 + axis] = 0.35 * left + 0.65 * right - drop;
      }
    }
    return copy;
  }

  /** The room, posts under the ends, the rail's spine, and what the camera sees. */
  private guides(palette: Palette, path: Point3[]): Lines {
    const [lines, { stage, rider }] = [this.lines.orbit, this.world];
    lines.clear();
    addRoom(lines, palette);
    for (const end of [stage.start, stage.target])
      lines.add([...end, end[0], end[1], 0], 0, 1, rgb(palette.muted), 0.8, 1.5);
    const spine = path.flatMap(toVector);
    for (let i = 1; i < path.length; i++) lines.add(spine, i - 1, i, rgb(palette.cyan), 1, 2);
    if (!rider.eye) return lines;
    const { eye, forward } = rider;
    const left = unit(cross(UP, forward));
    const corners = [0, 1, 3, 2].flatMap((k) =>
      plus(plus(plus(eye, forward, 0.8), left, k & 1 ? 0.55 : -0.55), cross(forward, left), k & 2 ? 0.35 : -0.35),
    );
    for (let k = 0; k < 4; k++) {
      for (const to of [4, (k + 1) % 4]) lines.add([...corners, ...eye], k, to, rgb(palette.ink), 0.9, 1.25);
    }
    return lines;
  }
}

function addRoom(lines: Lines, palette: Palette): void {
  const [x, y, z] = ROOM;
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : 0]);
  for (let corner = 0; corner < 8; corner++) {
    for (const bit of [1, 2, 4])
      if (!(corner & bit)) lines.add(corners, corner, corner | bit, rgb(palette.muted), 0.25, 1);
  }
}
